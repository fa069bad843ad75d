"""Kernels do not check bounds, so these check what is passed to them."""

import numpy as np

from fourfold import Bools, Feedback, Rows, RunError

NO_FLAGS = np.zeros(0, np.bool_)


def check_width(rows: Rows, width: int) -> None:
    """The rows must not be wider than the model."""
    if rows.width > width:
        raise ValueError(f"the rows have {rows.width} features, but the model has {width}")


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
