"""Finding features. A feature is a template's number and the symbols that its parts read."""

import numpy as np
from numba import types

from fourfold import Indices, Ints
from fourfold.kernels import OUT_INDICES, OUT_INTS, helper, kernel
from fourfold_language.arrays import BEGIN, COLUMN, END, ENTRY, NONE, OFFSET, PARTS, Lookup, Symbols

SYMBOLS, TABLE = types.int32[:, ::1], types.int64[:, ::1]
LOOKUP = types.NamedTuple((TABLE, TABLE, OUT_INTS), Lookup)

SCRAMBLE = 0x2545F4914F6CDD1D
NUMBER_BITS = 26  # a slot of a hash table holds the top of a key, above a number; an empty slot holds -1
NUMBER = 2**NUMBER_BITS - 1


@helper
def read_part(symbols: Symbols, state: Ints, parts: Ints, part: int) -> int:
    """What one part of a template sees."""
    entry, column = parts[part, ENTRY], parts[part, COLUMN]
    if entry == NONE:
        return NONE
    if column == NONE or state[entry] == NONE:
        return int(state[entry])
    place = state[entry] + parts[part, OFFSET]
    return int(symbols[place, column]) if state[BEGIN] <= place < state[END] else NONE


@helper
def extend_key(key: int, symbol: int) -> int:
    """A key that also depends on this symbol."""
    bits = (np.uint64(key) + np.uint64(symbol)) * np.uint64(SCRAMBLE)  # only unsigned numbers may overflow
    return int(np.int64(bits ^ (bits >> np.uint64(29))))


@helper
def key_of(template: int, seen: Indices) -> int:
    """The hash of a template that is filled in with these symbols."""
    key = extend_key(1, template)
    for symbol in seen:
        key = extend_key(key, symbol)
    return key


@helper
def slot_of(table: Ints, key: int) -> int:
    """The slot that holds a key, or else the empty one where it belongs."""
    slot = key & (len(table) - 1)
    while table[slot] != NONE and (table[slot] ^ key) >> NUMBER_BITS:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@kernel(OUT_INTS(types.int64))
def empty_table(entries: int) -> Ints:
    """A hash table that this many entries will leave at most half full."""
    size = 2
    while size < 2 * entries:
        size *= 2
    return np.full(size, NONE)


@kernel(SYMBOLS(SYMBOLS, TABLE, TABLE, types.int64))
def frequent(symbols: Symbols, states: Ints, template: Ints, least: int) -> Symbols:
    """The ways of filling in a template that occur in at least `least` of these states."""
    table, distinct = empty_table(len(states)), 0
    seen, counts = np.empty((len(states) + 1, PARTS), np.int32), np.zeros(len(states), np.int64)
    for state in states:
        for part in range(PARTS):
            seen[distinct, part] = read_part(symbols, state, template, part)
        key = key_of(0, seen[distinct])
        slot = slot_of(table, key)
        if table[slot] == NONE:
            table[slot] = (key & ~NUMBER) | distinct
            distinct += 1
        counts[table[slot] & NUMBER] += 1
    return seen[np.flatnonzero(counts[:distinct] >= least)]


@kernel(OUT_INTS(SYMBOLS, types.int64, types.int64))
def table_of(features: Symbols, first: int, end: int) -> Ints:
    """The hash table for the features of the templates from `first` up to `end`."""
    chosen = np.flatnonzero((first <= features[:, 0]) & (features[:, 0] < end))
    table = empty_table(2 * len(chosen))
    for feature in chosen:
        key = key_of(features[feature, 0] - first, features[feature, 1:])
        table[slot_of(table, key)] = (key & ~NUMBER) | feature
    return table


@kernel(types.int64(LOOKUP, SYMBOLS, OUT_INTS, TABLE, OUT_INDICES), allocates=False)
def find_features(lookup: Lookup, symbols: Symbols, state: Ints, scratch: Ints, row: Indices) -> int:
    """Write a decision's known features to the start of `row`, and return how many there are.

    All the keys are computed first and then all are looked up, so that the waits for memory overlap.
    """
    (parts, templates, table), count = lookup, 0
    seen, keys, first_tries = scratch[0], scratch[1], scratch[2]
    for part in range(len(parts)):
        seen[part] = read_part(symbols, state, parts, part)
    for template in range(len(templates)):
        key = extend_key(1, template)
        for part in range(PARTS):
            key = extend_key(key, seen[np.uint64(templates[template, part])])
        keys[template] = key
    for template in range(len(templates)):
        first_tries[template] = table[np.uint64(keys[template] & (len(table) - 1))]
    for template in range(len(templates)):
        key, found = keys[template], first_tries[template]
        if (found != NONE) & ((found ^ key) >> NUMBER_BITS != 0):
            found = table[slot_of(table, key)]
        row[np.uint64(count)] = found & NUMBER
        count += found != NONE
    return count
