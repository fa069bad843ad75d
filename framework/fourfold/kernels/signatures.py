"""numba's names for the arrays that cross between plugins. Only `OUT_` arrays can be written to."""

from numba import types

FLOATS = types.Array(types.float64, 1, "C", readonly=True)
INTS = types.Array(types.int64, 1, "C", readonly=True)
INDICES = types.Array(types.int32, 1, "C", readonly=True)
BOOLS = types.Array(types.boolean, 1, "C", readonly=True)

OUT_FLOATS = types.float64[::1]
OUT_INTS = types.int64[::1]
OUT_INDICES = types.int32[::1]
OUT_BOOLS = types.boolean[::1]

# model(parameters, settings, indices, values, count, out): see `fourfold.ModelKernel`
MODEL = types.void(FLOATS, FLOATS, OUT_INDICES, OUT_FLOATS, types.int64, OUT_FLOATS)
