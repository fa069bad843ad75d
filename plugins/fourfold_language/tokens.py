"""Splitting raw text into words as the training corpus did, using only that corpus's word counts."""

import unicodedata
from collections.abc import Iterator, Mapping

APOSTROPHES = "'’"
LONGEST = 200  # a longer run without a space is left whole


def tokenise(line: str, counts: Mapping[str, int]) -> list[str]:
    """The words of a line. `counts` says how often the corpus has each word, folded."""
    return [word for chunk in line.split() for word in _split(chunk, counts)]


def fold(word: str) -> str:
    """A word in lower case, with its accents and apostrophes in one standard form."""
    return unicodedata.normalize("NFC", word).lower().replace("’", "'")


def _split(chunk: str, counts: Mapping[str, int]) -> list[str]:
    """Cut where both halves are commoner than the whole: `end.` and `don't`, but not `Mr.` or `o'clock`."""
    if chunk.isalnum() or len(chunk) > LONGEST:
        return [chunk]

    def count(word: str) -> int:
        return counts.get(fold(word), 0)

    def rank(cut: int) -> list[int]:
        return sorted((count(chunk[:cut]), count(chunk[cut:])))

    cut = max(_cuts(chunk, counts), key=rank, default=0)
    if not cut or count(chunk) > rank(cut)[0]:
        return [chunk]
    return _split(chunk[:cut], counts) + _split(chunk[cut:], counts)


def _cuts(chunk: str, counts: Mapping[str, int]) -> Iterator[int]:
    """Possible cuts: after opening punctuation, before closing punctuation, or by a clitic such as `n't`."""
    if _is_punctuation(chunk[0]) and (rest := chunk.lstrip(chunk[0])):
        yield len(chunk) - len(rest)
    if _is_punctuation(chunk[-1]) and (rest := chunk.rstrip(chunk[-1])):
        yield len(rest)
    if any(mark in chunk for mark in APOSTROPHES):
        for cut in range(1, len(chunk)):
            halves = fold(chunk[:cut]), fold(chunk[cut:])
            if any(len(half) > 1 and "'" in half and half in counts for half in halves):
                yield cut


def _is_punctuation(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"
