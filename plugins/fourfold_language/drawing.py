"""Pictures of sentences: words in lines, their tags above them, and the tree above those."""

from collections import Counter
from collections.abc import Container, Iterator
from html import escape
from typing import NamedTuple

from fourfold import Picture
from fourfold_language.formats.trees import write_tree
from fourfold_language.sentences import NO_TAG, Sentence

LETTER, GAP, LEVEL = 9.6, 10, 36  # pixels: a letter's width, between words, between levels of a tree
LINE_WIDTH, LINE_HEIGHT, TAG_HEIGHT = 460, 28, 18  # pixels. Such a line can still be read on a phone
WIDEST_TREE = 800  # pixels. A wider tree is written with brackets, so that it can wrap
INK, LABEL, LINE, WRONG, HIGHLIGHT = "#222", "#0072b2", "#999", "#d55e00", "#ffe680"


class Column(NamedTuple):
    """A word under its tag, or a bracket alone."""

    word: str
    tag: str
    colour: str  # of the tag
    marked: bool = False

    @property
    def width(self) -> float:
        return max(len(self.word), len(self.tag)) * LETTER + GAP


def draw_sentence(
    sentence: Sentence, title: str = "", against: Sentence | None = None, marked: Container[int] = ()
) -> Picture:
    """A sentence, with as much of its analysis as it has.

    Tags and brackets that are not in `against` are drawn as wrong. The words at the `marked` positions are
    highlighted, or starred in a terminal.
    """
    against = against or sentence
    tagged = zip(sentence.words, sentence.tags, against.tags, strict=True)
    words = [
        Column(word, "" if tag == NO_TAG else tag, LABEL if tag == right else WRONG, place in marked)
        for place, (word, tag, right) in enumerate(tagged)
    ]
    unmatched, colours = Counter(against.brackets), []
    for bracket in sentence.brackets:
        colours.append(LABEL if unmatched[bracket] > 0 else WRONG)
        unmatched[bracket] -= 1
    if sentence.brackets and sum(word.width for word in words) <= WIDEST_TREE:
        svg = _draw_tree(sentence, words, colours)
    else:
        svg = _draw_lines(list(_with_brackets(sentence, words, colours)))
    starred = sentence._replace(words=[f"*{word}*" if is_marked else word for word, _, _, is_marked in words])
    return Picture(write_tree(starred) if starred.brackets else starred.tagged(), svg, title)


def _with_brackets(sentence: Sentence, words: list[Column], colours: list[str]) -> Iterator[Column]:
    opened: list[list[Column]] = [[] for _ in words]
    closed = Counter(bracket.end - 1 for bracket in sentence.brackets)
    for bracket, colour in zip(sentence.brackets, colours, strict=True):
        opened[bracket.start].append(Column("", f"({bracket.label}", colour))
    for place, word in enumerate(words):
        yield from reversed(opened[place])
        yield word._replace(tag=word.tag + ")" * closed[place])


def _draw_lines(columns: list[Column]) -> str:
    tag_height = TAG_HEIGHT if any(column.tag for column in columns) else 0
    shapes, left, y, width = list[str](), 0.0, 0, 0.0
    for column in columns:
        if left and left + column.width > LINE_WIDTH:
            left, y = 0, y + LINE_HEIGHT + tag_height
        shapes += _draw_column(column, left + column.width / 2, y)
        left += column.width
        width = max(width, left)
    return _svg(shapes, width, tag_height, tag_height + y + 30)


def _draw_tree(sentence: Sentence, words: list[Column], colours: list[str]) -> str:
    shapes, width = list[str](), 0.0
    roots = list[tuple[int, float, int]]()  # each node without a parent: its first word, x and level
    for place, word in enumerate(words):
        x, width = width + word.width / 2, width + word.width
        shapes += _draw_column(word, x, 0)
        roots.append((place, x, 0))
    for bracket, colour in zip(sentence.brackets, colours, strict=True):
        children = [root for root in roots if bracket.start <= root[0] < bracket.end]
        x, level = (children[0][1] + children[-1][1]) / 2, 1 + max(level for _, _, level in children)
        shapes += (_branch(x, level, *child[1:]) for child in children)
        shapes.append(_text(bracket.label, x, -level * LEVEL, colour))
        first = roots.index(children[0])
        roots[first : first + len(children)] = [(bracket.start, x, level)]
    top = max(level for _, _, level in roots) * LEVEL + 20
    return _svg(shapes, width, top, top + 30)


def _draw_column(column: Column, x: float, y: float) -> list[str]:
    lines = (column.tag, y, column.colour), (column.word, y + TAG_HEIGHT, INK)
    box = f'x="{x - column.width / 2:.0f}" y="{y + 3}" width="{column.width:.0f}" height="21"'
    highlight = [f'<rect {box} fill="{HIGHLIGHT}"/>'] if column.marked else []
    return highlight + [_text(text, x, height, colour) for text, height, colour in lines if text]


def _text(text: str, x: float, y: float, colour: str) -> str:
    shown = escape("".join(letter if letter.isprintable() else " " for letter in text))
    style = ' font-weight="bold" text-decoration="underline"' if colour == WRONG else ""
    return f'<text x="{x:.0f}" y="{y}" fill="{colour}"{style}>{shown}</text>'


def _branch(x: float, level: int, child_x: float, child_level: int) -> str:
    """Slant down one level and then drop, so that branches never cross."""
    bend, end = -(level - 1) * LEVEL - 15, -child_level * LEVEL - 15
    return f'<path d="M{x:.0f} {5 - level * LEVEL}L{child_x:.0f} {bend}V{end}" fill="none" stroke="{LINE}"/>'


def _svg(shapes: list[str], width: float, top: int, height: int) -> str:
    size = f'width="{width:.0f}" height="{height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 {-top} {width:.0f} {height}" '
        f'font-family="monospace" font-size="16" text-anchor="middle">'
        f'<rect y="{-top}" {size} fill="white"/>{"".join(shapes)}</svg>'
    )
