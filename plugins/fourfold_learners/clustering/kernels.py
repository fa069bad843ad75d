"""The inner loops of `Centres`."""

from numba import types

from fourfold import Floats, Indices, Ints
from fourfold.kernels import FLOATS, INDICES, INTS, OUT_FLOATS, kernel
from fourfold_learners.arithmetic import row_of
from fourfold_learners.clustering.sums import Sums, join, measure

TABLE, OUT_TABLE = types.Array(types.float64, 2, "C", readonly=True), types.float64[:, ::1]
ROWS = (types.boolean, INTS, INDICES, FLOATS)  # whether distances are cosines, and the rows


@kernel(types.void(TABLE, FLOATS, FLOATS, *ROWS, OUT_TABLE), allocates=False)
def distances(
    sums: Floats, counts: Floats, squares: Floats, cosine: bool,
    starts: Ints, indices: Indices, values: Floats, found: Floats,
) -> None:  # fmt: skip
    """Fill in every row's squared distance to every centre."""
    for row in range(len(found)):
        measure(Sums(sums, counts, squares, cosine), row_of(starts, indices, values, row), found[row])


@kernel(types.void(OUT_TABLE, OUT_FLOATS, OUT_FLOATS, *ROWS, INTS, FLOATS), allocates=False)
def gather(
    sums: Floats, counts: Floats, squares: Floats, cosine: bool,
    starts: Ints, indices: Indices, values: Floats, centre: Ints, weight: Floats,
) -> None:  # fmt: skip
    """Add each row to the centre that is named for it."""
    if not len(centre) == len(weight) == len(starts) - 1:
        raise ValueError("each row needs one centre and one weight")
    for row in range(len(centre)):
        if not 0 <= centre[row] < len(counts):
            raise IndexError("an example names an output that the task does not have")
        join(
            Sums(sums, counts, squares, cosine),
            centre[row],
            row_of(starts, indices, values, row),
            weight[row],
        )
