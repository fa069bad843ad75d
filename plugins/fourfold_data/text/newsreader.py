"""Following a simulated reader whose interests change."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from fourfold import (
    Bools,
    Count,
    Exhibit,
    Feedback,
    Hypothesis,
    InputError,
    Ints,
    Plot,
    Score,
    Series,
    derived,
)
from fourfold_data.critics import Labels
from fourfold_data.measures import Accuracy
from fourfold_data.performers import Answerer
from fourfold_data.supervised import UNKNOWN, Answers
from fourfold_data.text.tasks import Reuters

TASTES_TRIED = 200
WINDOW = 100  # stories


class Newsreader(Reuters):
    """Say whether a reader will find the next story interesting. The reader likes some topics at a time.

    The stories are Reuters R8, downloaded, or any labelled documents. Each is labelled by the interests
    that the reader has when it arrives.
    """

    phases: Count = 3
    """How many sets of interests the reader has, one after another."""

    interests: Bools = derived(seen_by="critic")  # for each phase, whether each topic is liked
    test_topics: Ints = derived(seen_by="measures")

    def load(self) -> None:
        super().load()
        if self.phases > len(self.items):
            raise InputError("there are more phases than stories", "Lower it.", key="phases")
        shares = np.bincount(self.labels[self.has_label], minlength=len(self.outputs)) / self.has_label.sum()
        tastes = [self._taste(shares, None)]
        while len(tastes) < self.phases:
            tastes.append(self._taste(shares, tastes[-1]))
        self.interests, self.test_topics = np.array(tastes), self.test_labels
        liked = self.interests[self.phase(np.arange(len(self.items))), self.labels]
        self.labels = np.where(self.has_label, liked, UNKNOWN)
        self.test_labels, self.outputs = self.liked_in_test(self.phases - 1), ["boring", "interesting"]

    def phase(self, story: Any) -> Any:
        """The phase in which a story arrives."""
        return story % len(self.items) * self.phases // len(self.items)

    def liked_in_test(self, phase: int) -> Ints:
        """Whether the reader would like each test story. A topic that training lacks is boring."""
        return np.array(self.interests[phase, self.test_topics] & (self.test_topics != UNKNOWN), np.int64)

    def _taste(self, shares: Any, before: Bools | None) -> Any:
        """Topics that make up about half of the stories, and that change the labels of many."""
        tastes = self.rng.random((TASTES_TRIED, len(shares))) < 0.5
        unchanged = 0 if before is None else np.maximum((tastes == before) @ shares - 0.5, 0)
        return tastes[np.argmin(np.abs(tastes @ shares - 0.5) + unchanged)]


class Reader(Labels):
    """The simulated reader's verdicts. It keeps the score of each answer, given before the update."""

    needs = (Newsreader,)
    saves = ("right",)

    def setup(self, task: Any) -> None:
        super().setup(task)
        self.task, self.right = task, list[bool]()

    def assess(self, trace: Answers, hypothesis: Hypothesis) -> Feedback:
        self.right += (trace.answers == self.labels[trace.items]).tolist()
        return super().assess(trace, hypothesis)

    def exhibits(self, performer: Answerer, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        if starts := range(0, len(self.right), WINDOW):
            means = [float(np.mean(self.right[start : start + WINDOW])) for start in starts]
            changes = np.flatnonzero(np.diff(self.task.phase(np.arange(len(self.right))))) + 1
            note = f"Over all stories: {np.mean(self.right):.3f}."
            if len(changes):
                note += f" The interests change at story {', '.join(map(str, changes[:20]))}."
            series = {"accuracy": Series(list(starts), means)}
            yield Plot(
                "Scored before each update", "stories", f"accuracy on the next {WINDOW}", series, note=note
            )


class CurrentInterests(Accuracy):
    """Accuracy on the test stories, by the interests that the reader has at the time."""

    needs = (Newsreader,)

    def measure(self, performer: Answerer, hypothesis: Hypothesis) -> Score:
        task: Any = self.task
        task.test_labels = task.liked_in_test(task.phase(max(self.clock.episodes - 1, 0)))
        self.commonest = int(np.bincount(task.test_labels).argmax())
        self.baseline = float(np.mean(task.test_labels == self.commonest))
        return super().measure(performer, hypothesis)
