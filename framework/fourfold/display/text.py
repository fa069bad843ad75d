"""Numbers and other values as people read them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

FIRST_VALUES = 6  # of an array
LONGEST_BRIEF = 300  # characters
MOST_DIGITS = 12  # significant digits. Numbers that agree on this many differ only by rounding noise


def cell_text(value: object) -> str:
    """A table's cell as it is shown."""
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1e4 and abs(value) < 1e12 else f"{value + 0.0:.4g}"
    return f"{value:,}" if type(value) is int else str(value)


def row_texts(row: Sequence[object], usual: Callable[[Any], str] = cell_text) -> list[str]:
    """A row's cells as they are shown. Different numbers that would look equal get more digits."""
    texts = [usual(value) for value in row]
    alike: dict[str, dict[int, float]] = {}
    for column, value in enumerate(row):
        if isinstance(value, float):
            alike.setdefault(texts[column], {})[column] = value
    for numbers in alike.values():
        if (different := _count_different(numbers.values(), MOST_DIGITS)) > 1:
            enough = (n for n in range(4, MOST_DIGITS) if _count_different(numbers.values(), n) >= different)
            digits = next(enough, MOST_DIGITS)
            for column, number in numbers.items():
                texts[column] = f"{number:,.{digits}g}"
    return texts


def _count_different(numbers: Iterable[float], digits: int) -> int:
    return len({f"{number + 0.0:.{digits}g}" for number in numbers})


def counted(count: int, noun: str) -> str:
    """A number with its noun, as in "1 episode" and "2 episodes"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def brief(value: Any) -> str:
    """Any value as a short text. Of an array, that is its first values and its shape."""
    if isinstance(value, np.ndarray):
        first = ", ".join(map(brief, value.ravel()[:FIRST_VALUES].tolist()))
        size = " × ".join(f"{length:,}" for length in value.shape)
        return f"[{first}{', …' * (value.size > FIRST_VALUES)}] ({size})"
    text = f"{value + 0.0:.6g}" if isinstance(value, float) else str(value)
    return text if len(text) <= LONGEST_BRIEF else text[:LONGEST_BRIEF] + "…"
