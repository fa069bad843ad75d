"""Kernels do not check bounds, so these check what is passed to them."""

import numpy as np

from fourfold import Bools, Features, Feedback, Floats, Rows, RunError

NO_FLAGS = np.zeros(0, np.bool_)
NO_FLAGS.setflags(write=False)  # like a real mask, so that one compiled kernel serves both


def check_width(rows: Rows | Features, width: int) -> None:
    """The rows must not be wider than the model."""
    if rows.width > width:
        raise ValueError(f"the rows have {rows.width} features, but the model has {width}")


def check_array(array: Floats, shape: tuple[int, ...], name: str) -> Floats:
    """A model's array, which a plugin may have replaced with one of another shape or type."""
    if not isinstance(array, np.ndarray) or array.shape != shape or array.dtype != np.float64:
        found = f"{type(array).__name__} of {np.asarray(array).dtype} with shape {np.shape(array)}"
        raise ValueError(f"the model's {name} must be an array of float64 with shape {shape}, not {found}")
    return array


def checked_allowed(feedback: Feedback, choices: int) -> Bools:
    """The flat mask of legal rivals (empty if all are), in feedback that must have this many choices."""
    if feedback.choices != choices:
        raise RunError(f"the critic must name the right class, in Feedback(..., choices={choices})")
    if feedback.allowed is None or not choices:
        return NO_FLAGS
    if feedback.allowed.shape != (len(feedback), choices):
        raise RunError(
            f"the critic's 'allowed' has shape {feedback.allowed.shape}, not {len(feedback), choices}"
        )
    return feedback.allowed.reshape(-1)
