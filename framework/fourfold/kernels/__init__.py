"""What plugins' compiled code shares. This imports numba, so a component imports its kernels in `setup`."""

from fourfold.kernels.chance import below, best_of, choose, explore, reseed, uniform
from fourfold.kernels.compile import is_compiled, kernel, runner
from fourfold.kernels.returns import lambda_returns
from fourfold.kernels.signatures import (
    BOOLS,
    FLOATS,
    INDICES,
    INTS,
    MODEL,
    OUT_BOOLS,
    OUT_FLOATS,
    OUT_INDICES,
    OUT_INTS,
)
from fourfold.support.compiling import helper

__all__ = [
    "BOOLS",
    "FLOATS",
    "INDICES",
    "INTS",
    "MODEL",
    "OUT_BOOLS",
    "OUT_FLOATS",
    "OUT_INDICES",
    "OUT_INTS",
    "below",
    "best_of",
    "choose",
    "explore",
    "helper",
    "is_compiled",
    "kernel",
    "lambda_returns",
    "reseed",
    "runner",
    "uniform",
]
