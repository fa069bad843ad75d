"""Finding and loading Hugging Face models. Only safetensors are read, and no model's own code is run."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator

from fourfold import InputError, Unavailable, remark
from fourfold_deep.libraries import check_installed, library, repeatable

WEIGHTS = ("model.safetensors", "model-*-of-*.safetensors")
FILES = (*WEIGHTS, "*.json", "*.txt", "*.jinja", "*.model")  # the rest are settings and vocabularies
COMMIT = re.compile("[0-9a-f]{40}")
NO_CODE = {"trust_remote_code": False, "local_files_only": True}


def _checked_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w.:@+-]*(/\w[\w.:@+-]*)*", name):
        remedy = "Give a name, not a path. For a model on disk, give the folder above it as 'models'."
        raise InputError(f"'{name[:100]}' is not a model's name", remedy)
    return name


ModelName = Annotated[str, AfterValidator(_checked_name)]


class ModelFiles(NamedTuple):
    """A model on this computer."""

    name: str
    folder: Path
    revision: str  # the hub's commit or, for the user's own folder, the hash of its files


@cache
def find_model(name: str, models: Path | None, revision: str | None = None) -> ModelFiles:
    """A model in the folder `models`, or else from the hub. With `revision`, only that version will do."""
    check_installed()
    folder = (
        models / name if models else _from_hub(name, revision if COMMIT.fullmatch(revision or "") else None)
    )
    if not _files(folder, WEIGHTS):
        remedy = "Check the name. Other formats of weights can run code, so they are never read."
        raise InputError(f"the model '{name}' has no model.safetensors", remedy, file=folder)
    found = ModelFiles(name, folder, _hash(folder) if models else folder.name)
    if revision not in (None, found.revision):
        cause = f"the model '{name}' has changed since the agent learned"
        raise InputError(cause, "Restore it, or train again.", file=folder)
    return found


@cache
def load_network(files: ModelFiles, kind: str = "MODEL_MAPPING") -> Any:
    """A model's network, as one of the classes that come with transformers."""
    with _loading(files) as transformers, repeatable() as torch:
        config = transformers.AutoConfig.from_pretrained(files.folder, **NO_CODE)
        if "quantization_config" in config.to_json_string():
            raise ValueError("it is quantized, which needs code from elsewhere")
        weights: dict[str, Any] = {}  # read here: a model's settings could point transformers to a pickle
        for file in _files(files.folder, WEIGHTS):
            weights |= library("safetensors.torch").load_file(file)
        network, report = getattr(transformers, kind)[type(config)].from_pretrained(
            None,
            config=config,
            state_dict=weights,
            dtype=torch.float32,
            attn_implementation="eager",  # or its settings could name code to download
            experts_implementation="eager",
            output_loading_info=True,
        )
        if missing := [key for key in report["missing_keys"] if not re.search("pooler|masked_spec", key)]:
            raise ValueError(f"it lacks weights, such as {min(missing)}")
    return network.eval().requires_grad_(False)


@cache
def load_preprocessor(files: ModelFiles, kind: str) -> Any:
    """What turns text, sound or an image into a model's input. `kind` is a class such as AutoTokenizer."""
    with _loading(files) as transformers:
        return getattr(transformers, kind).from_pretrained(files.folder, **NO_CODE)


@contextmanager
def _loading(files: ModelFiles) -> Iterator[Any]:
    transformers = library("transformers")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        yield transformers
    except Exception as error:  # each kind of model fails in its own way
        cause = (
            f"the model '{files.name}' cannot be used here: {str(error).strip().partition(chr(10))[0][:200]}"
        )
        raise InputError(cause, "Name one of the right kind, that needs no code of its own.") from error


def _from_hub(name: str, revision: str | None) -> Path:
    hub = library("huggingface_hub")
    wanted = {"revision": revision, "allow_patterns": FILES, "ignore_patterns": "*/*"}
    with suppress(OSError, ValueError):
        if _files(folder := Path(hub.snapshot_download(name, **wanted, local_files_only=True)), WEIGHTS):
            return folder
    remark(f"Downloading the model {name}: it is not in the cache.")
    try:
        return Path(hub.snapshot_download(name, **wanted))
    except Exception as error:  # of the hub, its web client or the disk
        cause = f"cannot download the model '{name}' ({type(error).__name__})"
        raise Unavailable(
            cause, "Check the name and the connection, or give a folder as 'models'."
        ) from error


def _files(folder: Path, patterns: tuple[str, ...]) -> list[Path]:
    return sorted(file for pattern in patterns for file in folder.glob(pattern) if file.is_file())


def _hash(folder: Path) -> str:
    whole = hashlib.sha256()
    for path in _files(folder, FILES):
        with path.open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()
