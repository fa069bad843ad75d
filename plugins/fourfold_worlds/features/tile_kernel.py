"""The inner loop of tile coding."""

from numba import types

from fourfold import Floats, Indices
from fourfold.kernels import FLOATS, kernel

POINTS = types.Array(types.float64, 2, "C", readonly=True)
MIXER, PRIME = 1_000_003, 2**31 - 1  # for hashing


@kernel(
    types.void(POINTS, FLOATS, FLOATS, types.int64, types.int64, types.boolean, types.int32[:, ::1]),
    allocates=False,
)
def tile(
    points: Floats, low: Floats, high: Floats, bins: int, width: int, hashed: bool, out: Indices
) -> None:
    """Write each point's tile in each tiling. A point beyond the bounds counts as on them.

    Tilings are shifted 1, 3, 5... notches along the axes, so that they do not line up along the diagonal.
    """
    tilings = out.shape[1]
    if not points.shape[1] == len(low) == len(high):
        raise ValueError("a percept and the bounds differ in length")
    for i in range(len(points)):
        for tiling in range(tilings):
            out[i, tiling] = tiling
        for axis in range(len(low)):
            share = (points[i, axis] - low[axis]) / (high[axis] - low[axis])
            if share != share:
                raise ValueError("a percept holds NaN")
            notch = int(min(max(share, 0.0), 1.0) * bins * tilings)
            unshifted, within = divmod(notch, tilings)  # a tile is `tilings` notches wide
            shift, stride = 0, (2 * axis + 1) % tilings
            for tiling in range(tilings):
                place = unshifted + (within + shift >= tilings)
                shift += stride if shift + stride < tilings else stride - tilings  # % is far slower
                if hashed:
                    out[i, tiling] = (out[i, tiling] + place + 1) * MIXER % PRIME
                else:
                    out[i, tiling] = out[i, tiling] * (bins + 1) + place
        if hashed:
            for tiling in range(tilings):
                out[i, tiling] = out[i, tiling] * MIXER % PRIME % width
