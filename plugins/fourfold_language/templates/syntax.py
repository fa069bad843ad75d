"""How templates such as `tag[-1] word[0]` are written, and what their features are called."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import groupby

from fourfold import InputError, suggest
from fourfold_language import arrays
from fourfold_language.arrays import (
    FIRST_SPAN,
    LABELLING,
    NEXT_WORD,
    NO_PART,
    NONE,
    PARTS,
    SPAN_FIELDS,
    SPLIT,
    START,
)
from fourfold_language.templates.defaults import BIAS
from fourfold_language.tokens import fold

LONGEST_AFFIX = 5
RARE = "(rare)"  # the usual tags of a word that is too rare to have any


def shape(word: str) -> str:
    """A word's kinds of character, without repeats: McDonald's is XxXx'x, and 3.14 is d.d."""
    kinds = ("X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word)
    return "".join(kind for kind, _ in groupby(kinds))


def spelling(word: str, usual: Mapping[str, str]) -> list[str]:
    """A word's value for each of `COLUMNS` after the tag."""
    word, folded = unicodedata.normalize("NFC", word), fold(word)
    affixes = [folded[:n] for n in AFFIXES] + [folded[-n:] for n in AFFIXES]
    return [folded, word, shape(word), usual.get(folded, RARE), *affixes]


AFFIXES = range(1, LONGEST_AFFIX + 1)
COLUMNS = [
    "tag",
    "word",
    "form",
    "shape",
    "usual",
    *(f"prefix{n}" for n in AFFIXES),
    *(f"suffix{n}" for n in AFFIXES),
]
FIELDS = {"label": arrays.LABEL, "first": arrays.FIRST, "last": arrays.LAST, "size": arrays.SIZE}
SPANS = {f"s{depth}": FIRST_SPAN + depth * SPAN_FIELDS for depth in range(arrays.SPANS_SEEN)}
PLACES = {"": NEXT_WORD, "end": arrays.END, "split": SPANS["s0"] + SPLIT}
PLACES |= {name: entry + START for name, entry in SPANS.items()}
PLACES |= {name.replace("s", "h"): entry + arrays.HEAD for name, entry in SPANS.items()}
SPAN_NAMES = {"0": "top span", "1": "second span", "2": "third span"}
MEANINGS = {"form": "exact spelling", "usual": "usual tags", "first": "first child", "last": "last child"}
PART = re.compile(r"(\w+)\[([sh]\d|split|end|)([-+]?\d{1,2}|)\]")


def compile_template(template: str) -> list[tuple[int, int, int]]:
    """For each of PARTS parts: its ENTRY, COLUMN and OFFSET."""
    parts = [] if template == BIAS else template.split()
    if len(parts) > PARTS:
        raise InputError(f"'{template}' has {len(parts)} parts", f"Give at most {PARTS}.")
    return [*map(_compile_part, parts), *[NO_PART] * (PARTS - len(parts))]


def _compile_part(part: str) -> tuple[int, int, int]:
    if not (match := PART.fullmatch(part)):
        raise InputError(f"'{part}' is no part of a template", "Write it like word[0], tag[-1] or label[s0].")
    name, place, offset = match.groups()
    if name in COLUMNS and place in PLACES:
        return PLACES[place], COLUMNS.index(name), int(offset or 0)
    if name in FIELDS and place in SPANS and not offset:
        return SPANS[place] + FIELDS[name], NONE, 0
    names = [*COLUMNS, *FIELDS]
    remedy = f"The spans are {', '.join(SPANS)}." if name in names else suggest(name, names)
    raise InputError(f"there is no '{part}'", remedy)


def feature_name(template: str, seen: list[int], spellings: Sequence[str], outputs: Sequence[str]) -> str:
    """Such as `tag[-1]=DET word[0]=run`."""

    def spell(name: str, symbol: int) -> str:
        if symbol == NONE:
            return "∅"
        if name == "size":
            return str(symbol)
        return spellings[symbol] if name in COLUMNS[1:] else outputs[symbol].removeprefix(LABELLING)

    pairs = zip([] if template == BIAS else template.split(), seen, strict=False)
    return " ".join(f"{part}={spell(part.partition('[')[0], symbol)}" for part, symbol in pairs) or BIAS


def template_meaning(template: str, for_tags: bool) -> str:
    """What a template reads, in words, such as "tag of this word; last 2 letters of this word"."""
    if template == BIAS:
        return "always 1"
    parts = (match.groups() for match in PART.finditer(template))
    return "; ".join(_part_meaning(name, place, int(offset or 0), for_tags) for name, place, offset in parts)


def _part_meaning(name: str, place: str, offset: int, for_tags: bool) -> str:
    if name in FIELDS:
        return f"{MEANINGS.get(name, name)} of the {SPAN_NAMES[place[1]]}"
    word = _word_at(place, offset, for_tags)
    if name.startswith(("prefix", "suffix")):
        letters = "letter" if name[-1] == "1" else f"{name[-1]} letters"
        return f"{'first' if name.startswith('prefix') else 'last'} {letters} of {word}"
    return word if name == "word" else f"{MEANINGS.get(name, name)} of {word}"


def _word_at(place: str, offset: int, for_tags: bool) -> str:
    if (place, offset) == ("end", -1):
        return "the sentence's last word"
    if place in SPANS or place.startswith("h"):
        anchor = f"the {SPAN_NAMES[place[1]]}'s {'first' if place in SPANS else 'head'} word"
    elif place:
        anchor = "the sentence's end" if place == "end" else "the start of the top span's last child"
    else:
        anchor = "this word" if for_tags else "the next word"
    if not offset:
        return anchor
    distance = f"{abs(offset)} {'after' if offset > 0 else 'before'}"
    return f"the word {distance}" if anchor == "this word" else f"the word {distance} {anchor}"
