"""When two names that people typed are the same name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

GENOTYPE = re.compile(r"([a-z])\1")  # case carries meaning in AA, Aa and aa
FEW_LETTERS = (2, 3)  # Y and N, or M, F and X, are answers; more letters may be an alphabet
WHOLE_NUMBER = re.compile(r"\+?(-?\d+)(?:[.,]00?)?")
INVISIBLE = str.maketrans("", "", "\u00ad\u200b\u200e\u200f\u2060\ufeff")


def loose(name: str) -> str:
    """A name without its letter case, its extra spaces, or a full stop at its end. 1.0 and +1 are 1."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name).translate(INVISIBLE)
    elif name.isdecimal():
        return name
    plain = " ".join(name.casefold().split()).removesuffix(".")
    return whole[1] if (whole := WHOLE_NUMBER.fullmatch(plain)) else plain


def plain_name(name: str) -> str:
    """A column's name, `loose`, and with spaces for its hyphens and underscores."""
    return loose(name.replace("_", " ").replace("-", " "))


def usual_spellings(counts: Counter[str]) -> dict[str, str]:
    """For each name, the commonest way of writing it: 'Spam' and 'SPAM' may both be 'spam'."""
    usual = dict[str, str]()
    commonest_first = sorted(counts, key=lambda name: (-counts[name], name))
    keys = {name: loose(name) for name in commonest_first}
    are_answers = len(set(keys.values()) - {""}) in FEW_LETTERS
    for name, key in keys.items():
        if GENOTYPE.fullmatch(key) or (len(key) == 1 and key.isalpha() and not are_answers):
            keys[name] = name
    return {name: usual.setdefault(key, name) for name, key in keys.items()}


def places(names: Iterable[str], known: Sequence[str]) -> dict[str, int]:
    """Where each name is among the known ones, exactly or else loosely, or -1."""
    exact, near = {name: place for place, name in enumerate(known)}, dict[str, int]()
    for place, name in enumerate(known):
        near[loose(name)] = -1 if loose(name) in near else place
    return {name: exact[name] if name in exact else near.get(loose(name), -1) for name in names}


def in_order(names: Iterable[str]) -> list[str]:
    """Names sorted as people would: whole numbers by size, and words whatever their case."""
    return sorted(names, key=lambda name: (len(name) if name.isdecimal() else 1e9, loose(name), name))
