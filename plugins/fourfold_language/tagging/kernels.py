"""The tagger's inner loop."""

from collections.abc import Callable

import numpy as np
from numba import types

from fourfold import Floats, Indices, Ints
from fourfold.kernels import FLOATS, INTS, MODEL, OUT_INDICES, OUT_INTS, choose, kernel, reseed
from fourfold_language.arrays import (
    BEGIN,
    END,
    FOCUS,
    HERE,
    NONE,
    PARTS,
    TAG,
    Chance,
    Lookup,
    Text,
)
from fourfold_language.templates.kernels import LOOKUP, SYMBOLS, find

Model = Callable[[Floats, Floats, Indices, Floats, int, Floats], None]
INT, FLOAT, MASKS = types.int64, types.float64, types.boolean[:, ::1]
TEXT = types.NamedTuple((OUT_INTS, SYMBOLS), Text)
CHANCE = types.NamedTuple((INTS, FLOAT, FLOAT), Chance)
DECODER = (types.FunctionType(MODEL), FLOATS, FLOATS, INT, LOOKUP, TEXT, CHANCE, INT)


@kernel(types.Tuple((OUT_INTS, OUT_INDICES))(*DECODER))
def tag(
    model: Model, parameters: Floats, settings: Floats, room: int,
    lookup: Lookup, text: Text, chance: Chance, tags: int,
) -> tuple[Ints, Indices]:  # fmt: skip
    """From left to right, fill each gap in the TAG column with the best tag. Return the rows."""
    (starts, symbols), (seeds, epsilon, temperature) = text, chance
    width = len(lookup.templates)
    rows, indices = np.zeros(len(symbols) + 1, np.int64), np.empty(len(symbols) * width, np.int32)
    ones, values, scratch = np.ones(width), np.empty(room), np.empty((3, PARTS * width), np.int64)
    focus, stream = np.full(FOCUS, NONE), np.empty(1, np.int64)
    for sentence in range(len(seeds)):
        reseed(stream, seeds[sentence])
        focus[BEGIN], focus[END] = starts[sentence], starts[sentence + 1]
        for here in range(focus[BEGIN], focus[END]):
            focus[HERE], row, count = here, indices[rows[here] :], 0
            if symbols[here, TAG] == NONE:
                count = find(lookup, symbols, focus, scratch, row)
                model(parameters, settings, row, ones, count, values)
                symbols[here, TAG], _ = choose(values, tags, epsilon, temperature, stream)
            rows[here + 1] = rows[here] + count
    return rows, indices[: rows[-1]]
