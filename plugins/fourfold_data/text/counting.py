"""Counting the terms of documents, and weighing the counts."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from itertools import chain, repeat
from typing import NamedTuple, TypeVar

import numpy as np

from fourfold import Floats, Indices, Ints, Rows
from fourfold_data.numbering import numbered
from fourfold_data.text.words import spaced, words

T = TypeVar("T", bound=Sized)
BLOCK_TERMS, BLOCK_CHARACTERS = 2**16, 2**20  # counted at a time, so that the work stays in the cache
LONG_TEXT, VERY_LONG_TEXT = 10**5, 10**7  # characters that repay a kernel, and that repay loading numba too


class Block(NamedTuple):
    """Some documents, with a number in place of each term."""

    terms: list[str]
    numbers: Indices  # all the documents' terms, one after another
    lengths: Ints  # how many each document has


def term_blocks(documents: Iterable[list[str]]) -> Iterator[Block]:
    """The blocks of documents that are given as their terms."""
    for some in _batches(documents, BLOCK_TERMS):
        yield Block(*numbered(chain.from_iterable(some)), np.fromiter(map(len, some), np.int64))


def word_blocks(documents: Sequence[str]) -> Iterator[Block]:
    """The blocks of documents whose terms are their `words`. A kernel finds those, if there are many."""
    if sum(map(len, documents)) < (LONG_TEXT if "numba" in sys.modules else VERY_LONG_TEXT):
        return term_blocks(map(words, documents))
    return map(_compiled_block, _batches(documents, BLOCK_CHARACTERS))


def _compiled_block(documents: list[str]) -> Block:
    from fourfold_data.text.kernels import number_words

    text = "\n".join([*map(spaced, documents), ""])
    spellings, numbers, ends = number_words(np.frombuffer(text.encode(), np.uint8))
    return Block(spellings.tobytes().decode().split(), numbers, np.diff(ends, prepend=0))


def _batches(documents: Iterable[T], size: int) -> Iterator[list[T]]:
    """The documents, in lists whose lengths add up to about `size`."""
    some, room = list[T](), size
    for document in documents:
        some.append(document)
        room -= len(document)
        if room <= 0:
            yield some
            some, room = [], size
    if some:
        yield some


def count_terms(blocks: Iterable[Block], columns: Callable[[list[str]], Indices]) -> Rows:
    """How often each term is in each document. `columns` places the terms, or gives -1 to skip one."""
    parts = [Rows.empty()]
    for terms, numbers, lengths in blocks:
        column = columns(terms)[numbers]
        width = int(column.max(initial=0)) + 1
        firsts = np.arange(len(lengths) + 1) * width  # each row's first cell, were the rows dense
        cell = (np.repeat(firsts[:-1], lengths) + column)[column >= 0]
        cell, counts = np.unique(cell, return_counts=True)
        parts.append(Rows(np.searchsorted(cell, firsts), cell % width, counts, width))
    joined = Rows.join(parts)
    return Rows(joined.starts, joined.indices, joined.values, max(part.width for part in parts))


def count_known(blocks: Iterable[Block], known: dict[str, int]) -> Rows:
    """How often each of the `known` terms is in each document. Other terms are skipped."""
    counts = count_terms(blocks, lambda terms: np.fromiter(map(known.get, terms, repeat(-1)), np.int32))
    return Rows(counts.starts, counts.indices, counts.values, len(known))


def row_of_each(rows: Rows) -> Ints:
    """For each entry of sparse rows, the row that it is in."""
    return np.repeat(np.arange(len(rows)), np.diff(rows.starts))


def keep_columns(rows: Rows, kept: Ints) -> Rows:
    """Rows with only these columns, numbered in the order given."""
    place = np.full(rows.width, -1)
    place[kept] = np.arange(len(kept))
    column = place[rows.indices]
    starts = np.concatenate(([0], np.cumsum(column >= 0)))[rows.starts]
    return Rows(starts, column[column >= 0], rows.values[column >= 0], len(kept))


def rarity(counts: Rows) -> Floats:
    """Each term's inverse document frequency, smoothed as if one more document held every term."""
    return np.log((1 + len(counts)) / (1 + np.bincount(counts.indices, minlength=counts.width))) + 1


def tf_idf(counts: Rows, idf: Floats) -> Floats:
    """For each entry, (1 + log count) × idf, scaled so that every row has length 1."""
    values: Floats = np.log(counts.values)
    values += 1
    values *= idf[counts.indices]
    lengths = np.diff(counts.starts)
    filled = lengths > 0
    values /= np.repeat(np.sqrt(np.add.reduceat(values**2, counts.starts[:-1][filled])), lengths[filled])
    return values
