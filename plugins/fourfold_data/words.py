"""Cutting text in any script into words, and counting them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import chain, islice, pairwise

import numpy as np

from fourfold import Floats, Ints, Rows

BLOCK = 256  # documents are counted this many at a time, so that the work stays in the processor's cache
# Thai, Lao, Myanmar, Khmer, kana and Han put no spaces between words.
UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f]+"
)


class _Spacing(dict[int, str]):
    """For `str.translate`: letters, marks and digits stay, a symbol stands alone, and the rest is space."""

    def __missing__(self, code: int) -> str:
        character, category = chr(code), unicodedata.category(chr(code))
        alone = f" {character} " if category in ("Sc", "So") else " "  # currency signs and emoji
        self[code] = character if category[0] in "LMN" else alone
        return self[code]


SPACING = _Spacing()


def words(text: str) -> list[str]:
    """A text's words, in lower case. A script without spaces gives its characters and their pairs."""
    if not text.isascii():
        text = UNSPACED.sub(_characters_and_pairs, unicodedata.normalize("NFKC", text))
    return text.casefold().translate(SPACING).split()


def words_and_pairs(text: str) -> list[str]:
    """A text's words, and each pair of neighbours."""
    single = words(text)
    return single + list(map(" ".join, pairwise(single)))


def count_terms(documents: Iterable[list[str]], numbers: Callable[[list[str]], Iterable[int]]) -> Rows:
    """How often each term is in each document. `numbers` gives terms their columns, or -1 to skip them."""
    remaining, blocks = iter(documents), [Rows.empty()]
    while block := list(islice(remaining, BLOCK)):
        column = np.fromiter(chain.from_iterable(map(numbers, block)), np.int64)
        width = int(column.max(initial=0)) + 1
        cell = np.repeat(np.arange(len(block)) * width, list(map(len, block))) + column
        cell, counts = np.unique(cell[column >= 0], return_counts=True)
        blocks.append(
            Rows(np.searchsorted(cell, np.arange(len(block) + 1) * width), cell % width, counts, width)
        )
    joined = Rows.join(blocks)
    return Rows(joined.starts, joined.indices, joined.values, max(part.width for part in blocks))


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
    values, row = (1 + np.log(counts.values)) * idf[counts.indices], row_of_each(counts)
    scaled: Floats = values / np.sqrt(np.bincount(row, values**2))[row]
    return scaled


def _characters_and_pairs(run: re.Match[str]) -> str:
    return " ".join(["", *run[0], *map("".join, pairwise(run[0])), ""])
