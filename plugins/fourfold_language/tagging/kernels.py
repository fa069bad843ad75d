"""The tagger's inner loop."""

from collections.abc import Callable

import numpy as np
from numba import types

from fourfold import Floats, Indices, Ints
from fourfold.kernels import FLOATS, INTS, MODEL, OUT_INDICES, OUT_INTS, choose, kernel, reseed
from fourfold_language.arrays import (
    BEGIN,
    END,
    NEXT_WORD,
    NONE,
    PARTS,
    STATE_FIELDS,
    TAG,
    Lookup,
    Sampling,
    Text,
)
from fourfold_language.templates.kernels import LOOKUP, SYMBOLS, find_features

Model = Callable[[Floats, Floats, Indices, Floats, int, Floats], None]
INT, FLOAT = types.int64, types.float64
TEXT = types.NamedTuple((OUT_INTS, SYMBOLS), Text)
SAMPLING = types.NamedTuple((INTS, FLOAT, FLOAT), Sampling)
DECODER = (types.FunctionType(MODEL), FLOATS, FLOATS, INT, LOOKUP, TEXT, SAMPLING, INT)


@kernel(types.Tuple((OUT_INTS, OUT_INDICES))(*DECODER))
def tag(
    model: Model, parameters: Floats, settings: Floats, workspace_size: int,
    lookup: Lookup, text: Text, sampling: Sampling, tags: int,
) -> tuple[Ints, Indices]:  # fmt: skip
    """From left to right, give each untagged word its best tag. Return the features seen at each word."""
    (starts, symbols), (seeds, epsilon, temperature) = text, sampling
    width = len(lookup.templates)
    rows, indices = np.zeros(len(symbols) + 1, np.int64), np.empty(len(symbols) * width, np.int32)
    ones, values, scratch = np.ones(width), np.empty(workspace_size), np.empty((3, PARTS * width), np.int64)
    state, stream = np.full(STATE_FIELDS, NONE), np.empty(1, np.int64)
    for sentence in range(len(seeds)):
        reseed(stream, seeds[sentence])
        state[BEGIN], state[END] = starts[sentence], starts[sentence + 1]
        for word in range(state[BEGIN], state[END]):
            state[NEXT_WORD], row, count = word, indices[rows[word] :], 0
            if symbols[word, TAG] == NONE:
                count = find_features(lookup, symbols, state, scratch, row)
                model(parameters, settings, row, ones, count, values)
                symbols[word, TAG], _ = choose(values, tags, epsilon, temperature, stream)
            rows[word + 1] = rows[word] + count
    return rows, indices[: rows[-1]]
