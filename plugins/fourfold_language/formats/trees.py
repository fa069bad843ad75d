"""Bracketed trees, as in the Penn Treebank: `( (S (NP (NNP IBM)) (VP (VBD won))))`."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from fourfold import InputError, remark
from fourfold_language.sentences import Bracket, Sentence

ROOTS = ("", "ROOT", "TOP", "VROOT", "S1")  # the labels of a bracket that only wraps a tree
NOT_WORDS = ("-NONE-", "CODE")  # empty elements, and markup
UNESCAPED = {"-LRB-": "(", "-RRB-": ")"}
DEEPEST = 400
MOST_WORDS = 1000  # before each action, the oracle looks through a tree's brackets
COMMENT = ("#", "*", ";", "%")
MARKUP = re.compile(r"^\s*(?:<[^<>]*>\s*)+|(?<=\))\s*</\w+>\s*$")  # such as <S ID=1> and </S>, around a tree
LEAF = r"\([^\s()]+\s+[^\s()]+\s*\)"
TWO_NODES = re.compile(rf"{LEAF}\s*[()]")  # common in trees, and rare in prose
ONE_NODE = re.compile(rf"\s*{LEAF}\s*")
FUNCTION_LABELS = re.compile(r"(?<=.)[-=|].*")  # of NP-SBJ-1, NP=2 or ADVP|PRT
SHAPE = "A tree looks like (S (NP (PRP It)) (VP (VBZ works))): each word has a tag, and each bracket a label."


def contains_tree(text: str) -> bool:
    """Whether a text has a tree in it, or the remains of one."""
    return bool(TWO_NODES.search(text) or ONE_NODE.fullmatch(text))


def is_mostly_trees(text: str) -> bool:
    """Whether a text is trees, and not prose with a few brackets: at least one word in four opens one."""
    begins_with_one = any(line.lstrip().startswith(("(", "<")) for line in text.split("\n"))
    return begins_with_one and bool(TWO_NODES.search(text)) and 4 * text.count("(") >= len(text.split())


def read_trees(text: str, file: object) -> list[Sentence]:
    """The trees that hold words, without empty elements, markup and function labels."""
    from nltk.tree import Tree

    found = list[Sentence]()
    for line, block in _blocks(text, file):
        if block.count("(") > DEEPEST and _depth(block) > DEEPEST:
            raise InputError(f"this tree is nested deeper than the limit of {DEEPEST}", file=file, line=line)
        try:
            found += map(_sentence, Tree.fromstring(f"(FILE {block} )"))
        except (ValueError, RecursionError) as error:
            raise InputError(str(error).split(";")[0].split("\n")[0], SHAPE, file=file, line=line) from error
    return [sentence for sentence in found if sentence.words]


def _blocks(text: str, file: object) -> Iterator[tuple[int, str]]:
    """Each run of lines whose brackets balance, with its first line's number."""
    block, depth, at_top, has_title = list[str](), 0, True, False
    for number, line in enumerate(text.split("\n"), 1):
        if "<" in line and (not block or line.rstrip().endswith(">")):
            line = MARKUP.sub("", line)
        if not block and _is_comment(line):
            continue
        if at_top and _is_title(line):
            has_title = True
            continue
        if at_top and has_title:
            remark(f"{file}: what is above line {number} is read as a title.")
        block.append(line.replace("\\)", "\\ )"))  # a backslash is a word, and escapes nothing
        depth, at_top = depth + line.count("(") - line.count(")"), False
        if depth < 0:
            raise InputError("a bracket closes here that never opened", SHAPE, file=file, line=number)
        if depth == 0:
            yield number + 1 - len(block), "\n".join(block)
            block = []
    if block:
        cause = "a bracket of the tree that begins here never closes"
        raise InputError(cause, SHAPE, file=file, line=number + 1 - len(block))


def _depth(block: str) -> int:
    return max(accumulate(1 if bracket == "(" else -1 for bracket in re.findall("[()]", block)))


def _is_comment(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith(COMMENT)


def _is_title(line: str) -> bool:
    """A line that holds a tree is never a title, so that a damaged tree is reported and not skipped."""
    return not line.lstrip().startswith("(") and not TWO_NODES.search(line)


def _sentence(tree: Any) -> Sentence:
    words, tags, brackets = list[str](), list[str](), list[Bracket]()

    def visit(node: Any, depth: int) -> None:
        if isinstance(node, str):
            raise ValueError(f"the word '{node[:40]}' has no tag of its own")
        label, start = _bare_label(node.label()), len(words)
        if label in NOT_WORDS:
            return
        if not len(node):
            raise ValueError("a bracket in this tree is empty")
        if len(node) == 1 and isinstance(node[0], str):
            if len(words) == MOST_WORDS:
                raise ValueError(f"this tree is longer than the limit of {MOST_WORDS:,} words")
            words.append(UNESCAPED.get(node[0], node[0]))
            tags.append(label)
            return
        for child in node:
            visit(child, depth + 1)
        is_wrapper = not label or (depth == 0 and label.upper() in ROOTS)
        if len(words) > start and not is_wrapper:
            brackets.append(Bracket(label, start, len(words)))

    visit(tree, 0)
    return Sentence(words, tags, brackets)


def _bare_label(label: str) -> str:
    """A label without its function labels and indices."""
    return label if label.startswith("-") or label.isalpha() else FUNCTION_LABELS.sub("", label)


def write_tree(sentence: Sentence) -> str:
    """The tree on one line, inside a ROOT bracket."""
    opened, closed = [""] * len(sentence.words), [0] * len(sentence.words)
    for label, start, end in sentence.brackets:
        opened[start] = f"({label} {opened[start]}"
        closed[end - 1] += 1
    leaves = (
        f"{before}({_escaped(tag)} {_escaped(word)}){')' * after}"
        for before, tag, word, after in zip(opened, sentence.tags, sentence.words, closed, strict=True)
    )
    return f"(ROOT {' '.join(leaves)})"


def _escaped(word: str) -> str:
    return "_".join(word.replace("(", "-LRB-").replace(")", "-RRB-").split())
