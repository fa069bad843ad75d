"""Finding scikit-learn's estimators by name, and saving them without pickle."""

import inspect
import io
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold import InputError, suggest

KINDS = {"classifier": "classifier", "regressor": "regressor", "cluster": "clusterer"}
# What fitted estimators hold, beside scikit-learn's own classes and the types that skops always trusts
ALSO_TRUSTED = {
    "functools.partial",  # of a function that is itself trusted
    "numpy.matrix",
    "numpy.mean",
    "scipy.sparse._csr.csr_array",
    "scipy.sparse._csr.csr_matrix",
    "sklearn.cluster._kmeans._kmeans_single_elkan",
    "sklearn.cluster._kmeans._kmeans_single_lloyd",
    "sklearn.utils.validation.check_array",
}
SAVED_VERSION = re.compile(rb'"_sklearn_version": \{[^{}]*"content": "\\"(\d[\w.+]*)')  # in skops' schema
LARGEST_SCHEMA = 2**30


@contextmanager
def without_adapters() -> Iterator[None]:
    """Listing scikit-learn's estimators imports its adapters for PyTorch and Dask, for seconds. Hide them."""
    names = (f"sklearn.externals.array_api_compat.{library}" for library in ("torch", "dask", "cupy"))
    hidden: dict[str, Any] = {name: None for name in names if name not in sys.modules}
    sys.modules.update(hidden)
    try:
        yield
    finally:
        for name in hidden:
            sys.modules.pop(name, None)


@cache
def catalogue() -> dict[str, tuple[type, str]]:
    """Each estimator's class and kind, by name."""
    from sklearn.utils import all_estimators

    with without_adapters():
        found = {name: (cls, kind) for key, kind in KINDS.items() for name, cls in all_estimators(key)}
    found.pop("FeatureAgglomeration", None)  # it clusters columns, not rows
    return found


def look_up(name: str) -> tuple[type, str]:
    """The named estimator's class and kind."""
    if name not in catalogue():
        same_letters = [known for known in catalogue() if known.lower() == name.lower()]
        cause = f"scikit-learn has no classifier, regressor or clusterer '{name}'"
        raise InputError(cause, suggest([*same_letters, name][0], catalogue()), key="estimator")
    return catalogue()[name]


def build(cls: type, params: dict[str, Any], defaults: dict[str, Any]) -> Any:
    """An estimator with the user's parameters, and those of the defaults that it takes."""
    takes = inspect.signature(cls).parameters
    if needed := [name for name, p in takes.items() if p.default is p.empty and p.kind is not p.VAR_KEYWORD]:
        cause = f"{cls.__name__} wraps another estimator (its '{needed[0]}'), which a scenario cannot give"
        raise InputError(cause, "Name a model that stands alone.", key="estimator")
    for name in params:
        if name not in takes:
            raise InputError(
                f"{cls.__name__} has no such parameter", suggest(name, takes), key=("params", name)
            )
        if name == "memory":
            raise InputError("this would load pickles from a folder", "Remove it.", key=("params", name))
    return cls(**{name: value for name, value in defaults.items() if name in takes} | params)


def dump(estimator: Any) -> NDArray[np.uint8]:
    """An estimator as bytes."""
    with without_adapters():
        import skops.io

    return np.frombuffer(skops.io.dumps(estimator), np.uint8)


def load(saved: NDArray[np.uint8]) -> Any:
    """The estimator that `dump` was given. Anything else in the bytes is refused before it is made."""
    with without_adapters():
        import skops.io

    remedy = "Run the scenario again."
    try:
        names = skops.io.get_untrusted_types(data=saved.tobytes())
        if not (strangers := [name for name in names if not is_trusted(name)]):
            return skops.io.loads(saved.tobytes(), trusted=names)
    except Exception as error:
        raise InputError(f"the saved estimator cannot be read ({error})", remedy) from error
    raise InputError(f"the saved estimator holds {strangers[0]}, which is no part of a model", remedy)


def version_of(saved: NDArray[np.uint8]) -> str | None:
    """The version of scikit-learn that an estimator was saved with, if that can be read."""
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(saved.tobytes())) as archive:
        found = SAVED_VERSION.search(archive.open("schema.json").read(LARGEST_SCHEMA))
        return found[1].decode() if found else None
    return None


def is_trusted(name: str) -> bool:
    """Whether this is one of scikit-learn's own classes, or of a few other types. Nothing is imported."""
    module, _, attribute = name.rpartition(".")
    home = sys.modules.get(module)  # its own name counts: version 1.6 calls sklearn._loss._loss just _loss
    found = getattr(home, attribute, None) if home and home.__name__.startswith("sklearn.") else None
    return name in ALSO_TRUSTED or (inspect.isclass(found) and found.__module__ == module)
