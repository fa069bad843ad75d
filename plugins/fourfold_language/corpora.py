"""What is particular to the shipped corpora."""

import html
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from fourfold import read_text
from fourfold_data import fetch_all
from fourfold_language.formats.trees import read_trees
from fourfold_language.sentences import Sentence, Use

MASC_TEST = {
    "110CYL200", "112C-L015", "115CVL036", "116CUL033", "116CUL034", "20000415_apw_eng-NEW", "A1.E1-NEW",
    "A1.E2-NEW", "Article247_400", "Article247_500", "HistoryGreek", "lw1", "sw2015-ms98-a-trans",
    "sw2071-UTF16-ms98-a-trans",
}  # fmt: skip
INSTANCE = re.compile(r'senseid="([^"]*)".*?<context>(.*?)<head>(.*?)</context>', re.DOTALL)
WORD = re.compile(r">([^<>]*)</wf>")


def masc_files() -> tuple[list[Path], list[Path]]:
    """MASC's documents for training, and those for testing."""
    files = fetch_all("masc-trees")
    return [f for f in files if f.stem not in MASC_TEST], [f for f in files if f.stem in MASC_TEST]


def read_masc(path: Path) -> list[Sentence]:
    """A document's trees. One tree of ch5.mrg has a bracket too many, and is left out."""
    trees = re.split(r"^(?=\()", read_text(path), flags=re.MULTILINE)
    return read_trees("".join(tree for tree in trees if tree.count("(") == tree.count(")")), path)


def read_senseval(archive: Path, word: str) -> Iterator[tuple[Use, str]]:
    """Each use of a word, with its sense. The files look like XML, but no XML parser accepts them."""
    with zipfile.ZipFile(archive) as files:
        text = files.read(f"senseval/{word}.pos").decode("latin-1")
    for sense, *sides in INSTANCE.findall(text):
        before, rest = (html.unescape(" ".join(WORD.findall(side))).split() for side in sides)
        yield Use((*before, *rest), len(before)), sense
