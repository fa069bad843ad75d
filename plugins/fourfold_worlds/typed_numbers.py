"""Percepts that are numbers, as users type them."""

import math
import re
from collections.abc import Sequence

from fourfold import InputError

SEPARATOR = re.compile(" ?[,;|] ?| ")


def read_numbers(text: str, count: int) -> list[float]:
    """A line's numbers, bracketed or not. Between semicolons or tabs, a comma is a decimal point."""
    plain = re.sub("[\"']", "", text.replace("−", "-")).strip("()[] ")
    plain = plain.replace(",", ".") if ";" in plain or "\t" in plain else plain
    try:
        numbers = [float(word) for word in SEPARATOR.split(" ".join(plain.split()).rstrip(",; "))]
    except ValueError:
        numbers = []
    if len(numbers) != count or not all(map(math.isfinite, numbers)):
        wanted = "one number" if count == 1 else f"{count} numbers"
        raise InputError(f"'{text[:60]}' is not a percept", f"Give {wanted} on each line, and no header.")
    return numbers


def read_whole_numbers(text: str, ranges: Sequence[range]) -> list[int]:
    """The numbers on a line, each of which must be in its range."""
    numbers = read_numbers(text, len(ranges))
    for number, allowed in zip(numbers, ranges, strict=True):
        if not number.is_integer() or int(number) not in allowed:
            raise InputError(
                f"{number:g} is out of range", f"Give a whole number from {allowed[0]} to {allowed[-1]}."
            )
    return [int(number) for number in numbers]
