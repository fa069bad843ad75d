"""YAML into nodes that remember their file and line. A scenario is data: no tag is ever acted on."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from fourfold.support.errors import InputError, Key
from fourfold.support.files import read_text

LARGEST_SCENARIO = 2**18  # bytes
MOST_VALUES = 20_000  # counting an alias as all that it stands for
DEEPEST_NESTING = 32
LAYOUT = re.compile(r"(?:^|(?<=[:,-]))[ \xa0]+", re.M)  # text from a web page or a slide has no-break spaces
COMMENT, COMMENTS = re.compile("#.*"), re.compile(r"(\s*#.*)+")
WORD = re.compile(r"[aeiou0-9]|[^\W_a-z]", re.I)  # a vowel, a digit or another alphabet's letter

# YAML 1.2's plain values. PyYAML's own 1.1 rules read 1e-3 as text, no as false and 010 as 8.
PLAIN_VALUES: list[tuple[re.Pattern[str], Callable[[str], Any]]] = [
    (re.compile(r"|~|null", re.I), lambda text: None),
    (re.compile(r"true|false", re.I), lambda text: text.lower() == "true"),
    (re.compile(r"[-+]?[0-9]{1,100}"), int),
    (re.compile(r"[-+]?(\.[0-9]+|[0-9]{1,100}(\.[0-9]*)?)([eE][-+]?[0-9]+)?"), float),
    (re.compile(r"[-+]?\.inf", re.I), lambda text: float(text.replace(".", ""))),
]


@dataclass(frozen=True)
class Node:
    """A mapping of nodes, a list of nodes or a single value, and where it was written."""

    value: Any
    file: str | Path  # text for what was not written in a file
    line: int | None = None
    text: str | None = None  # a single value as it was typed
    text_line: int | None = None  # where that text begins

    @property
    def folder(self) -> Path:
        """What a relative path written here starts from."""
        return self.file.parent if isinstance(self.file, Path) else Path()

    def plain(self) -> Any:
        """The value without its places."""
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        return [node.plain() for node in self.value] if isinstance(self.value, list) else self.value

    def entry(self, key: str) -> "Node | None":
        """What a mapping holds under a key, however that is spelled."""
        return self.value.get(same_key(key, self.value)) if isinstance(self.value, dict) else None

    def error(self, cause: str, remedy: str = "", key: Key = ()) -> InputError:
        """An error at this place."""
        return InputError(cause, remedy, file=self.file, line=self.line, key=key)

    def locate(self, error: InputError) -> InputError:
        """Give each fault that has no file the place of its key, counted from this node."""
        for fault in error.each():
            if fault.file is None:
                node = self
                for step in fault.key:
                    if inner := node.entry(str(step)):
                        node = inner
                    elif isinstance(node.value, list) and isinstance(step, int) and step < len(node.value):
                        node = node.value[step]
                fault.file = node.file
                fault.line = node.text_line + fault.line - 1 if node.text_line and fault.line else node.line
        return error


def same_key(key: str, keys: Any) -> str:
    """The key among `keys` that this one means. Case and hyphens count only in a key of one letter."""
    if key in keys or len(key) == 1:
        return key
    folded = re.sub("[- ]", "_", key.lower())
    return next((other for other in keys if re.sub("[- ]", "_", other.lower()) == folded), key)


def read_yaml(path: Path) -> Node:
    """The nodes of a YAML file."""
    text = read_text(path, LARGEST_SCENARIO)
    return parse_yaml(LAYOUT.sub(lambda spaces: " " * len(spaces[0]), text), path)


def parse_yaml(text: str, file: str | Path) -> Node:
    """The nodes of a YAML text."""
    try:
        return _Parser(text, file).document()
    except yaml.MarkedYAMLError as error:
        mark = (
            error.context_mark
            if "scanning" in str(error.context) and error.context_mark
            else error.problem_mark
        )
        remedy = (
            "Check the indentation, brackets and quotes. A key's colon needs a space after it, a title needs "
            "a # before it, and text that holds ': ' needs quotes."
        )
        if "'\\t'" in str(error.problem):
            remedy = "Indent with spaces, not tabs."
        elif "double-quoted" in str(error.context):
            remedy = "Close the quotes. Write a path with / or in single quotes."
        line = mark.line + 1 if mark and isinstance(file, Path) else None
        raise InputError(f"this is not valid YAML: {error.problem}", remedy, file=file, line=line) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise InputError("there is a control character here", "Remove it.", file=file, line=line) from None


def plain_value(text: str) -> Any:
    """What unquoted text stands for."""
    return next((convert(text) for pattern, convert in PLAIN_VALUES if pattern.fullmatch(text)), text)


class _Parser:
    def __init__(self, text: str, file: str | Path) -> None:
        self.text, self.events, self.file = text, yaml.parse(text, yaml.SafeLoader), file
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # each with its size and its height
        self.count = 0
        self.deepest = 0

    def document(self) -> Node:
        documents = []
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (node := self.node(event, ())).value is not None:
                documents.append(node)
                if len(documents) > 1:
                    raise node.error("a second document starts here", "Remove the '---' line above it.")
        return documents[0] if documents else Node(None, self.file)

    def node(self, event: Any, key: Key) -> Node:
        here = Node(None, self.file, event.start_mark.line + 1 if isinstance(self.file, Path) else None)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise here.error(
                    f"the alias *{event.anchor} has no finished anchor above it",
                    "Quote it, if it is text.",
                    key,
                )
            node, size, height = self.anchors[event.anchor]
            self.grow(size, len(key) + height, here)
            return node
        if event.tag is not None:
            raise here.error(
                f"the tag {event.tag} is not allowed", "A scenario is plain data: remove the tag.", key
            )
        count, deepest, self.deepest = self.count, self.deepest, 0
        self.grow(1, len(key), here)
        if isinstance(event, yaml.ScalarEvent):
            value = event.value if event.style else plain_value(event.value)
            node = Node(
                value,
                self.file,
                here.line,
                event.value,
                here.line and here.line + (event.style in ("|", ">")),
            )
        elif isinstance(event, yaml.SequenceStartEvent):
            node = replace(here, value=[self.node(part, (*key, i)) for i, part in enumerate(self.parts())])
        else:
            node = replace(here, value=self.mapping(key))
        if event.anchor:
            self.anchors[event.anchor] = node, self.count - count, self.deepest - len(key)
        self.deepest = max(self.deepest, deepest)
        return node

    def parts(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def mapping(self, key: Key) -> dict[str, Node]:
        merged: dict[str, Node] = {}
        entries: dict[str, Node] = {}
        for event in self.parts():
            name = self.node(event, (*key, "?"))
            if name.text is None:
                raise name.error("a key must be plain text", "Check the brackets.", key)
            if name.text in entries:
                cause = f"this key is repeated (it is first on line {entries[name.text].line or 1})"
                raise name.error(cause, "Remove one of them.", (*key, name.text))
            node = self.node(value := next(self.events), (*key, name.text))
            if isinstance(value, yaml.ScalarEvent):
                self.refuse_lost_rows(event, value, (*key, name.text))
            if name.text == "<<" and isinstance(node.value, dict):
                merged |= node.value
            else:
                entries[name.text] = replace(node, line=name.line)
        return merged | entries

    def refuse_lost_rows(self, name: Any, value: Any, key: Key) -> None:
        """YAML takes a drawing's row that begins with #, such as `#S..#`, for a comment. It has no words."""
        start, end = value.start_mark, value.end_mark
        if value.value and value.style not in ("|", ">") and start.line == end.line == name.start_mark.line:
            return  # a value of one line, beside its key
        after = COMMENTS.match(self.text, end.index)
        widths = {len("".join(row.split())) for row in value.value.splitlines()}
        for first, last in (name.end_mark.index, start.index), (end.index, after.end() if after else 0):
            for found in COMMENT.finditer(self.text, first, last):
                column = found.start() - self.text.rfind("\n", 0, found.start()) - 1
                is_row = column > name.start_mark.column or len("".join(found[0].split())) in widths
                if is_row and not WORD.search(found[0]):
                    line = (
                        self.text.count("\n", 0, found.start()) + 1 if isinstance(self.file, Path) else None
                    )
                    remedy = f"If it is a row, write '{key[-1]}: |' and indent all rows alike."
                    cause = f"YAML takes '{found[0][:40]}' for a comment"
                    raise InputError(cause, remedy, file=self.file, line=line, key=key)

    def grow(self, size: int, depth: int, here: Node) -> None:
        self.count += size
        self.deepest = max(self.deepest, depth)
        if self.count > MOST_VALUES:
            raise here.error(
                f"there are over {MOST_VALUES:,} values, with aliases expanded", "Keep data in its own file."
            )
        if depth > DEEPEST_NESTING:
            raise here.error(f"this is nested more than {DEEPEST_NESTING} deep", "Check the brackets.")
