"""What the tagging and parsing tasks share: their answer for a sentence is made of many decisions."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from fourfold import Classification, InputError, Items, Picture, derived, read_text, remark
from fourfold_data import Examples, FileDataset, as_items
from fourfold_language.arrays import LABELLING, NONE, Gold
from fourfold_language.drawing import draw_sentence
from fourfold_language.formats.conllu import TagSet, looks_like_conllu
from fourfold_language.formats.trees import contains_tree
from fourfold_language.sentences import Sentence, Words, starts_of, untagged
from fourfold_language.tagging.trace import Tagged

MOST_OUTPUTS = 500  # each takes a weight for every feature
LONGEST_REPLAYED = 200  # words: of a longer sentence, a replay shows only the end


class SentenceTask(FileDataset, Classification, base=True):
    """Its items are sentences' words, and its labels their analyses. The first outputs are the tags."""

    tag_count: int = derived()
    saves: ClassVar[tuple[str, ...]] = ("outputs", "tag_count")

    @property
    def tag_set(self) -> TagSet:
        """Which column of CoNLL-U holds its tags."""
        return "penn"

    def contains_sentences(self, text: str) -> bool:
        """Whether a file in a folder is data."""
        return looks_like_conllu(text) or contains_tree(text)

    def read_sentences(self, text: str, file: Path) -> list[Sentence]:
        """The analysed sentences in one file."""
        raise NotImplementedError

    def read(self, path: Path) -> Examples:
        if path.is_dir():
            return examples(self._read_folder(path))
        return examples(self.read_sentences(read_text(path, encoding=self.encoding), path))

    def _read_folder(self, folder: Path) -> Iterator[Sentence]:
        """The sentences in a folder, leaving out the test data and files such as notes or a licence."""
        files, others = files_in(folder), []
        if self.test and folder.resolve() in self.test.resolve().parents:
            files = [file for file in files if not file.resolve().is_relative_to(self.test.resolve())]
        for file in files:
            text = read_text(file, encoding=self.encoding)
            if self.contains_sentences(text):
                yield from self.read_sentences(text, file)
            else:
                others.append(file.name)
        if others:
            remark(f"{folder}: files without analysed sentences are left out: {listed(others)}.")

    def learn_outputs(self, labels: Items) -> None:
        tags = sorted({tag for sentence in labels for tag in sentence.tags})
        self.outputs, self.tag_count = [*tags, *self.actions(labels)], len(tags)
        if len(self.outputs) > MOST_OUTPUTS:
            cause = f"there are {len(self.outputs):,} tags and labels, and the limit is {MOST_OUTPUTS}"
            raise InputError(cause, "Use a coarser set of tags.", file=self.train)
        if alike := _spelt_alike(tags):
            remark(f"These count as different tags, though they are spelt alike: {listed(alike)}.")

    def actions(self, labels: Items) -> list[str]:
        """The outputs that follow the tags."""
        return []

    def encode(self, labels: Items) -> Items:
        counts = Counter(tag for sentence in labels for tag in sentence.tags)
        unknown = sorted(set(counts) - set(self.outputs[: self.tag_count]))
        if unknown and (self.train or self.test):
            if self.test and 2 * sum(counts[tag] for tag in unknown) > counts.total():
                cause = f"most of its words have tags that are not in training ({listed(unknown)})"
                raise InputError(cause, "Use one set of tags in both files.", file=self.test)
            remark(f"Test tags that never occur in training count as mistakes: {listed(unknown)}.")
        return labels

    def add_noise(self, labels: Items) -> Items:
        """Shuffle tags among words, and trees among sentences of the same length."""
        tags = iter(super().add_noise(as_items(tag for sentence in labels for tag in sentence.tags)))
        by_length = defaultdict[int, list[Any]](list)
        for sentence in labels:
            by_length[len(sentence.words)].append(sentence.brackets)
        shuffle = super().add_noise
        trees = {length: iter(shuffle(as_items(alike))) for length, alike in by_length.items()}
        return as_items(
            Sentence(words, [next(tags) for _ in words], next(trees[len(words)])) for words, _, _ in labels
        )

    def tag_numbers(self, sentences: Iterable[Sentence]) -> Items:
        """Every word's tag as an output, or NONE if it is not one."""
        number = {tag: output for output, tag in enumerate(self.outputs[: self.tag_count])}
        return np.array([number.get(tag, NONE) for sentence in sentences for tag in sentence.tags], np.int64)

    def gold(self) -> Gold:
        """For the critic: the training sentences' analyses as arrays."""
        number = {name.removeprefix(LABELLING): output for output, name in enumerate(self.outputs)}
        trees = [sentence.brackets for sentence in self.labels]
        brackets = [(number[label], start, end) for tree in trees for label, start, end in tree]
        return Gold(
            starts_of(map(len, self.items)),
            self.tag_numbers(self.labels),
            starts_of(map(len, trees)),
            np.array(brackets, np.int64).reshape(-1, 3),
        )

    def describe(self, item: Words) -> str:
        return " ".join(item)

    def draw(self, item: Any) -> Picture:
        return draw_sentence(untagged(self.items[int(item)]))

    def replay(self, trace: Tagged, episode: int) -> Sequence[Picture]:
        words = self.items[trace.items[episode]]
        if len(words) > LONGEST_REPLAYED:
            return [draw_sentence(trace.analysis(episode, words, self.outputs))]
        steps = trace.steps_of(episode, words, self.outputs)
        return [draw_sentence(step.after, step.title, marked=step.about) for step in steps]


def files_in(folder: Path) -> list[Path]:
    """The files at any depth, except hidden ones and those in hidden folders."""
    inside = sorted(file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    return [folder / file for file in inside if not any(part.startswith(".") for part in file.parts)]


def _spelt_alike(tags: Sequence[str]) -> list[str]:
    """The tags that differ from another only in case or encoding, or by a full stop: probably typos."""
    spellings = defaultdict[str, list[str]](list)
    for tag in tags:
        spellings[unicodedata.normalize("NFKC", tag).casefold().rstrip(".")].append(tag)
    return [tag for same in spellings.values() if len(same) > 1 for tag in same]


def listed(names: Sequence[str]) -> str:
    """The first few, for a message."""
    return ", ".join(f"'{name[:40]}'" for name in names[:5]) + (" and more" if names[5:] else "")


def examples(sentences: Iterable[Sentence]) -> Examples:
    """Examples whose items are the words alone, and whose labels are the whole analyses."""
    labels = list(sentences)
    return Examples((tuple(sentence.words) for sentence in labels), labels)
