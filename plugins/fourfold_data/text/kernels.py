"""Numbering the words of a long text, without making a string of each."""

from typing import Any

import numpy as np
from numba import types

from fourfold.kernels import helper, kernel

BYTES = types.Array(types.uint8, 1, "C", readonly=True)
SPACE, LINE_END = b" \n"
FNV_START, FNV_PRIME, BITS = 0x811C9DC5, 0x01000193, 0xFFFFFFFF  # the hash of Fowler, Noll and Vo
FREE = 0


@helper
def _is_same(text: Any, start: int, stop: int, spellings: Any, other: int) -> bool:
    for place in range(start, stop):
        if text[place] != spellings[other + place - start]:
            return False
    return bool(spellings[other + stop - start] == SPACE)


@kernel((BYTES,))
def number_words(text: Any) -> Any:
    """For UTF-8 lines of spaced words: the different words, each word's number, and where each line's end."""
    most = len(text) // 2 + 1
    spellings, spelt_at = np.empty(len(text), np.uint8), np.zeros(most + 1, np.int64)
    numbers, ends = np.empty(most, np.int32), np.empty(len(text), np.int64)
    slots = np.zeros(2 ** int(np.log2(4 * most)), np.int32)  # a hash table of each word's number, plus 1
    last, words, different, lines, start, code = len(slots) - 1, 0, 0, 0, 0, FNV_START
    for stop in range(len(text)):
        if text[stop] > SPACE:
            code = (code ^ text[stop]) * FNV_PRIME & BITS
            continue
        if stop > start:
            slot = code & last
            while slots[slot] != FREE and not _is_same(
                text, start, stop, spellings, spelt_at[slots[slot] - 1]
            ):
                slot = (slot + 1) & last
            if slots[slot] == FREE:
                at = spelt_at[different]
                for place in range(start, stop):
                    spellings[at + place - start] = text[place]
                spellings[at + stop - start] = SPACE
                different += 1
                slots[slot], spelt_at[different] = different, at + stop - start + 1
            numbers[words] = slots[slot] - 1
            words += 1
        if text[stop] == LINE_END:
            ends[lines] = words
            lines += 1
        start, code = stop + 1, FNV_START
    return spellings[: spelt_at[different]], numbers[:words], ends[:lines]
