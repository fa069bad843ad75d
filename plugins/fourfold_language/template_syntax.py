"""The language of templates, such as `tag[-1] word[0]`, and the templates that are used by default."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import groupby

from fourfold import InputError, suggest
from fourfold_language import layout
from fourfold_language.layout import HEADER, HERE, LABELLING, NO_PART, NONE, PARTS, SPAN, SPLIT, START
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
FIELDS = {"label": layout.LABEL, "first": layout.FIRST, "last": layout.LAST, "size": layout.SIZE}
SPANS = {f"s{depth}": HEADER + depth * SPAN for depth in range(layout.SPANS_SEEN)}
PLACES = {"": HERE, "end": layout.END, "split": SPANS["s0"] + SPLIT}
PLACES |= {name: entry + START for name, entry in SPANS.items()}
PLACES |= {name.replace("s", "h"): entry + layout.HEAD for name, entry in SPANS.items()}
PART = re.compile(r"(\w+)\[([sh]\d|split|end|)([-+]?\d{1,2}|)\]")
BIAS = "bias"

TAGGING = [
    BIAS, "word[0]", "form[0]", "shape[0] usual[0]", "prefix1[0]", "prefix2[0]", "prefix3[0]", "prefix4[0]",
    "suffix1[0]", "suffix2[0]", "suffix3[0]", "suffix4[0]", "suffix5[0]",
    "word[-2]", "word[-1]", "word[1]", "word[2]", "suffix3[-1]", "suffix3[1]",
    "shape[-1] shape[0] shape[1]", "shape[0] shape[1] usual[1]", "usual[1] usual[2]", "usual[0] usual[1]",
    "word[-1] word[0]", "word[0] word[1]", "word[0] usual[1]", "word[0] shape[1]",
    "tag[-2] tag[-1]", "tag[-1] word[0]", "tag[-1] suffix2[0]", "tag[-1] usual[0]", "tag[-1] usual[1]",
    "tag[-1] shape[0]",
]  # fmt: skip

PARSING = [
    BIAS,
    # the words ahead
    "word[0]", "word[1]", "tag[0] tag[1]", "tag[0] tag[1] tag[2]", "word[0] tag[1]", "tag[-1] tag[0]",
    "word[-1] tag[0]", "tag[-1] word[0]", "tag[-2] tag[-1] tag[0]",
    # the top span
    "label[s0]", "label[s0] size[s0]", "label[s0] word[s0]", "label[s0] word[-1]",
    "label[s0] first[s0] last[s0]", "label[s0] word[s0] last[s0]", "label[s0] first[s0] size[s0]",
    "label[s0] last[s0] size[s0]", "label[s0] tag[s0] tag[s0+1]", "label[s0] tag[s0] tag[-1]",
    "label[s0] first[s0] tag[split] last[s0]", "label[s0] first[s0] word[split]",
    "label[s0] first[s0] tag[split-1] last[s0]",
    # the top span, and how the sentence ends
    "label[s0] tag[s0] word[end-1]", "label[s0] first[s0] last[s0] word[end-1]",
    # the top span, and what follows it
    "label[s0] tag[0]", "label[s0] word[0]", "label[s0] tag[0] tag[1]", "label[s0] word[0] tag[1]",
    "label[s0] tag[0] word[1]", "label[s0] first[s0] last[s0] tag[0]", "label[s0] last[s0] tag[0] tag[1]",
    "label[s0] last[s0] word[0]", "label[s0] word[s0] tag[0]", "label[s0] word[-1] tag[0]",
    "label[s0] word[s0] word[0]", "label[s0] word[-1] word[0]", "label[s0] first[s0] word[0]",
    "label[s0] tag[0] tag[1] tag[2]", "label[s0] tag[-1] tag[0] size[s0]",
    # the top span, and what precedes it
    "label[s0] word[s0-1]", "label[s0] tag[s0-1] tag[s0]", "label[s0] tag[s0-2] tag[s0-1] tag[s0]",
    "label[s0] word[s0-1] tag[s0]", "label[s0] tag[s0-1] word[s0]", "label[s0] word[s0-1] word[s0]",
    "label[s0] word[s0-1] tag[0]", "label[s0] tag[s0-1] tag[0]", "label[s0] tag[s0-1] word[0]",
    "label[s0] tag[s0-1] first[s0] last[s0]", "label[s0] tag[s0-1] last[s0] tag[0]",
    # the top two spans
    "label[s1] label[s0]", "label[s1] label[s0] tag[0]", "label[s1] label[s0] word[0]",
    "label[s1] label[s0] word[s0]", "label[s1] label[s0] word[s1]", "label[s1] label[s0] first[s0] last[s0]",
    "label[s1] first[s1] last[s1] label[s0]", "label[s1] first[s1] label[s0] tag[0]",
    "label[s1] last[s1] label[s0] tag[0]", "label[s1] last[s1] label[s0] first[s0]",
    "label[s1] first[s1] label[s0] first[s0]", "label[s1] label[s0] tag[0] tag[1]",
    "label[s1] size[s1] label[s0] size[s0]", "word[s1] label[s0] word[0]", "word[s1] label[s0] tag[0]",
    "word[s1] label[s0] word[s0]", "first[s1] label[s0] first[s0] tag[0]",
    "label[s1] label[s0] last[s0] tag[0]", "first[s1] last[s1] label[s0] word[0]",
    # their heads
    "label[s0] word[h0]", "label[s0] word[h0] tag[0]", "label[s0] word[h0] word[0]",
    "label[s0] tag[h0] last[s0] tag[0]", "word[h1] label[s0] word[s0]", "word[h1] label[s1] label[s0]",
    "tag[h1] last[s1] label[s0] tag[h0]", "label[s0] suffix2[-1] word[0]",
    "label[s0] shape[-1] shape[0] tag[0]", "label[s0] shape[s0] shape[s0+1] shape[-1]",
    "label[s0] tag[0] tag[2] tag[3]", "label[s0] tag[s0] tag[0] tag[1]", "label[s0] tag[-2] tag[-1] tag[0]",
    "label[s0] first[s0] word[h0] last[s0]",
    # the top three spans
    "label[s2] label[s1] label[s0]", "label[s2] label[s1] label[s0] tag[0]",
    "last[s2] label[s1] last[s1] label[s0]", "label[s2] last[s2] first[s1] label[s0]",
    "label[s2] first[s1] label[s0] tag[0]", "tag[s1-1] tag[s1] label[s0] tag[0]",
    "word[s1-1] label[s1] label[s0]", "first[s2] first[s1] label[s0] word[0]",
    "label[s2] last[s1] label[s0] tag[0]",
]  # fmt: skip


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
