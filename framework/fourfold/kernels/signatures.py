"""numba's names for the arrays that cross between plugins. Only `OUT_` arrays can be written to."""

from numba import types

FLOATS = types.Array(types.float64, 1, "C", readonly=True)
"""`Floats` in a kernel's signature, read-only."""
INTS = types.Array(types.int64, 1, "C", readonly=True)
"""`Ints` in a kernel's signature, read-only."""
INDICES = types.Array(types.int32, 1, "C", readonly=True)
"""`Indices` in a kernel's signature, read-only."""
BOOLS = types.Array(types.boolean, 1, "C", readonly=True)
"""`Bools` in a kernel's signature, read-only."""

OUT_FLOATS = types.float64[::1]
"""`Floats` that a kernel may write to."""
OUT_INTS = types.int64[::1]
"""`Ints` that a kernel may write to."""
OUT_INDICES = types.int32[::1]
"""`Indices` that a kernel may write to."""
OUT_BOOLS = types.boolean[::1]
"""`Bools` that a kernel may write to."""

MODEL = types.void(FLOATS, FLOATS, OUT_INDICES, OUT_FLOATS, types.int64, OUT_FLOATS)
"""The signature of `model(parameters, settings, indices, values, count, out)`: see `ModelKernel`."""
