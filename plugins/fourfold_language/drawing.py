"""Pictures of sentences: words in a row, their tags above them, and the tree above those."""

from collections import Counter
from html import escape

from fourfold import Picture
from fourfold_language.sentences import NO_TAG, Sentence
from fourfold_language.trees import write_tree

LETTER, GAP, LEVEL = 8.4, 14, 36  # pixels: a letter's width, between words, between levels of a tree
INK, LABEL, LINE, WRONG = "#222", "#0072b2", "#999", "#d55e00"


def draw_sentence(sentence: Sentence, title: str = "", against: Sentence | None = None) -> Picture:
    """A sentence, with as much of its analysis as it has. What is not in `against` is marked."""
    shapes, right = list[str](), 0.0
    roots = list[tuple[int, float, int]]()  # each node without a parent: its first word, x and level
    for place, (word, tag) in enumerate(zip(sentence.words, sentence.tags, strict=True)):
        width = max(len(word), len(tag), 3) * LETTER + GAP
        x, right = right + width / 2, right + width
        shapes.append(_text(word, x, 20, INK))
        if tag != NO_TAG:
            shapes.append(_text(tag, x, 0, WRONG if against and against.tags[place] != tag else LABEL))
        roots.append((place, x, 0))
    unmatched = Counter((against or sentence).brackets)
    for bracket in sentence.brackets:
        children = [root for root in roots if bracket.start <= root[0] < bracket.end]
        x, level = (children[0][1] + children[-1][1]) / 2, 1 + max(level for _, _, level in children)
        shapes += (_branch(x, level, *child[1:]) for child in children)
        shapes.append(_text(bracket.label, x, -level * LEVEL, LABEL if unmatched[bracket] > 0 else WRONG))
        unmatched[bracket] -= 1
        first = roots.index(children[0])
        roots[first : first + len(children)] = [(bracket.start, x, level)]
    top = max(level for _, _, level in roots) * LEVEL + 20
    return Picture(_as_text(sentence), _svg(shapes, right, top, top + 30), title)


def _as_text(sentence: Sentence) -> str:
    if sentence.brackets:
        return write_tree(sentence)
    return sentence.tagged()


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
        f'font-family="sans-serif" font-size="14" text-anchor="middle">'
        f'<rect y="{-top}" {size} fill="white"/>{"".join(shapes)}</svg>'
    )
