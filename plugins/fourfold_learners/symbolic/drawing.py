"""Pictures of decision trees, whoever grew them. A large tree shows only its busiest nodes."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import count
from typing import Any, NamedTuple, TypeVar

from fourfold import Picture

T = TypeVar("T")
LEAVES_DRAWN, LEAVES_PRINTED = 10, 30
LONGEST_LABEL = 24  # letters, in a drawing
LETTER, GAP, LEVEL, BOX = 8.0, 14, 104, 42  # pixels: a letter's width, between boxes, between levels, a box


class Account(NamedTuple):
    """What to show of a node."""

    heading: str  # its test, or a leaf's answer
    detail: str
    examples: float
    branches: Sequence[tuple[str, object]] = ()  # each one's label, and the node that it leads to


@dataclass
class _Box:
    label: str  # of the branch that leads to it
    account: Account
    children: list["_Box"] = field(default_factory=list)

    @property
    def heading(self) -> str:
        return self.account.heading + (" …" if self.account.branches and not self.children else "")


def draw_tree(root: T, account_of: Callable[[T], Account], title: str) -> Picture:
    """A tree as indented text and as a drawing. … marks a node whose branches are left out."""
    text, shapes = "\n".join(_lines(_opened(root, account_of, LEAVES_PRINTED))), list[str]()
    _, width, height = _place(_opened(root, account_of, LEAVES_DRAWN), 0, 0, shapes)
    size = f'width="{width:.0f}" height="{height + 4}"'
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 -2 {width:.0f} {height + 4}" '
        f'font-family="sans-serif" font-size="14" text-anchor="middle">'
        f'<rect y="-2" {size} fill="white"/>{"".join(shapes)}</svg>'
    )
    title += " (… marks what is left out)" if "…" in svg else ""
    return Picture(text, svg, title, headline=True)


def _opened(root: Any, account_of: Callable[[Any], Account], leaves: int) -> _Box:
    """Open the nodes that have the most examples, as long as there is room for their branches."""
    top, room, order = _Box("", account_of(root)), leaves - 1, count()
    closed = [(0.0, next(order), top)]
    while closed and room:
        *_, box = heapq.heappop(closed)
        if len(branches := box.account.branches) > room + 1 and box is not top:
            continue
        box.children = [_Box(label, account_of(node)) for label, node in branches]
        if len(branches) > leaves:
            box.children.sort(key=lambda child: -child.account.examples)
            box.children[room:] = [_Box("", Account("…", f"{len(branches) - room} more values", 0))]
        room -= max(len(box.children) - 1, 0)
        for child in box.children:
            heapq.heappush(closed, (-child.account.examples, next(order), child))
    return top


def _lines(box: _Box) -> Iterator[str]:
    yield f"{box.label}{' → ' * bool(box.label)}{box.heading}  ({box.account.detail})"
    for child in box.children:
        first, *rest = _lines(child)
        branch, indent = ("`-- ", "    ") if child is box.children[-1] else ("|-- ", "|   ")
        yield from (branch + first, *(indent + line for line in rest))


def _place(box: _Box, left: float, y: int, shapes: list[str]) -> tuple[float, float, int]:
    """Draw a node above its children. Returns its middle, and the right and bottom edges of them all."""
    heading, detail, label = map(_short, (box.heading, box.account.detail, box.label))
    width = LETTER * max(len(heading), 0.85 * len(detail), len(label) - 2) + GAP
    x, right, bottom, ends = left + (width + GAP) / 2, left, y + BOX, list[float]()
    for child in box.children:
        end, right, below = _place(child, right, y + LEVEL, shapes)
        ends, bottom = [*ends, end], max(bottom, below)
    x = max(x, (ends[0] + ends[-1]) / 2) if ends else x
    for end in ends:
        shapes.append(f'<path d="M{x:.0f} {y + BOX}L{end:.0f} {y + LEVEL - 22}" stroke="#999"/>')
    look = 'fill="#e3f0f8" stroke="#0072b2"' if box.account.branches else 'fill="white" stroke="#555" rx="12"'
    shapes += [
        f'<rect x="{x - width / 2:.0f}" y="{y}" width="{width:.0f}" height="{BOX}" {look}/>',
        f'<text x="{x:.0f}" y="{y - 7}" font-style="italic">{escape(label)}</text>',
        f'<text x="{x:.0f}" y="{y + 18}">{escape(heading)}</text>',
        f'<text x="{x:.0f}" y="{y + 34}" font-size="12" fill="#555">{escape(detail)}</text>',
    ]
    return x, max(right, x + (width + GAP) / 2), bottom


def _short(text: str) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    return text if len(text) <= LONGEST_LABEL else f"{text[: LONGEST_LABEL - 9]}…{text[-8:]}"


def class_account(counts: Sequence[float], classes: Sequence[str]) -> Account:
    """A leaf that has this many examples of each class."""
    total, best = sum(counts), max(range(len(counts)), key=counts.__getitem__)
    return Account(classes[best], f"{counts[best]:,.0f} of {total:,.0f}", total)
