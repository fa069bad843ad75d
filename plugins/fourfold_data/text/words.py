"""Cutting text in any script into words."""

import re
import unicodedata
from itertools import pairwise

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


SPACING = _Spacing({ord("$"): "$"})  # `translate` is far faster while each character gives just one
ASCII_SPACING = bytes(ord(SPACING[code].casefold()) for code in range(128)).ljust(256)  # the same, for bytes


def words(text: str) -> list[str]:
    """A text's words, in lower case. A script without spaces gives its characters and their pairs."""
    return spaced(text).split()


def spaced(text: str) -> str:
    """A text's words, with nothing but spaces between them."""
    if text.isascii():
        text = text.encode().translate(ASCII_SPACING).decode()
    else:
        text = UNSPACED.sub(_characters_and_pairs, unicodedata.normalize("NFKC", text))
        text = text.casefold().translate(SPACING)
    return text.replace("$", " $ ")


def words_and_pairs(text: str) -> list[str]:
    """A text's words, and each pair of neighbours."""
    single = words(text)
    return single + list(map(" ".join, pairwise(single)))


def _characters_and_pairs(run: re.Match[str]) -> str:
    return " ".join(["", *run[0], *map("".join, pairwise(run[0])), ""])
