"""For judging trees: a trivial parser to compare with, and which labels were confused."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from fourfold_language.sentences import Bracket, Sentence

NO_BRACKET = "(none)"


def right_branching(training: Iterable[Sentence], sentences: Sequence[Sentence]) -> list[Sentence]:
    """Trees with a bracket from each word to the end, or to a last mark of punctuation.

    Each has the usual label of a bracket that starts with such a tag, or that holds a whole sentence.
    """
    counts = Counter(
        (tags[start] if (start, end) != (0, len(tags)) else None, label)
        for _, tags, tree in training
        for label, start, end in tree
    )
    usual = {tag: label for (tag, label), _ in reversed(counts.most_common())}

    def tree(words: Sequence[str], tags: Sequence[str]) -> list[Bracket]:
        end = len(words) if words[-1].isalnum() else len(words) - 1
        spans = [*((tags[start], start, end) for start in range(end - 2, 0, -1)), (None, 0, len(words))]
        return [Bracket(usual[tag], start, end) for tag, start, end in spans if tag in usual]

    return [Sentence(words, tags, tree(words, tags)) for words, tags, _ in sentences]


def pair_labels(answer: Sentence, gold: Sentence) -> list[tuple[str, str]]:
    """Each gold bracket's label, with the answer's for the same words. A bracket may have no partner."""
    wanted, given = Counter(gold.brackets), Counter(answer.brackets)
    pairs = [(label, label) for label, _, _ in (wanted & given).elements()]
    spare = defaultdict[tuple[int, int], list[str]](list)
    for label, start, end in (given - wanted).elements():
        spare[start, end].append(label)
    for label, start, end in (wanted - given).elements():
        pairs.append((label, spare[start, end].pop() if spare[start, end] else NO_BRACKET))
    return pairs + [(NO_BRACKET, label) for labels in spare.values() for label in labels]
