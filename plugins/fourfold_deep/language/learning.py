"""How the language-model agent learns: its problem generator, critic and learning element."""

from collections.abc import Iterator

import numpy as np

from fourfold import (
    Count,
    Critic,
    Exhibit,
    Hypothesis,
    LearningElement,
    Lesson,
    Picture,
    ProblemGenerator,
    Problems,
)
from fourfold_data import ClassificationDataset, Dataset
from fourfold_deep.language.performer import Replies
from fourfold_deep.language.prompt import Chat, Corrections, FewShotPrompt, in_words


class Unfamiliar(ProblemGenerator):
    """Of a few questions drawn at random, asks the one that is least like any that was corrected.

    It asks no question twice.
    """

    candidates: Count = 2
    """How many are drawn for each that is asked. With 1, the order is simply random."""

    saves = ("waiting",)

    def setup(self, task: Dataset) -> None:
        self.task, self.waiting = task, np.arange(len(task.items))

    def propose(self, count: int, hypothesis: FewShotPrompt, lesson: Lesson) -> Problems:
        drawn = self.rng.permutation(self.waiting)[: count * self.candidates]
        familiarity = hypothesis.likeness(self.task.rows(hypothesis.features).take(drawn)).max(
            axis=1, initial=0
        )
        asked = drawn[np.argsort(familiarity, kind="stable")[:count]]
        self.waiting = np.setdiff1d(self.waiting, asked)
        why = f"of {len(drawn):,} questions, these are least like any that it was corrected on"
        return Problems(seeds=self.seeds(len(asked)), starts=asked, why=why)


class CorrectInWords(Critic):
    """For each wrong answer, says in a sentence what the right one is."""

    score_meaning = "the fraction of the answers that were right"

    def setup(self, task: ClassificationDataset) -> None:
        self.task = task

    def correction(self, item: int) -> str:
        """What should have been said about a training item. A subclass could add the reason."""
        return in_words(self.task.outputs[self.task.labels[item]])

    def assess(self, trace: Replies, hypothesis: Hypothesis) -> Corrections:
        judged = self.task.has_label[trace.items]
        (wrong,) = np.nonzero(judged & (trace.answers != self.task.labels[trace.items]))
        items = trace.items[wrong]
        return Corrections(
            item=items,
            question=list(self.task.items[items]),
            said=[trace.words[place] for place in wrong],
            words=list(map(self.correction, items)),
            score=1 - len(wrong) / judged.sum() if judged.any() else np.nan,
        )


class AddExamples(LearningElement):
    """Keeps each correction, for the prompt to show as an example."""

    change_meaning = "the number of corrections that it added"

    def learn(self, feedback: Corrections, hypothesis: FewShotPrompt) -> Lesson:
        before = len(hypothesis.corrections)
        hypothesis.corrections |= zip(map(str, feedback.question), map(str, feedback.words), strict=True)
        return Lesson(change=len(hypothesis.corrections) - before)

    def explain(self, feedback: Corrections, example: int, hypothesis: FewShotPrompt) -> Iterator[Exhibit]:
        """The prompt for this question, before and after the cycle."""
        yield _transcript(hypothesis.chat(feedback.question[example]), "before")
        self.learn(feedback, hypothesis)
        yield _transcript(hypothesis.chat(feedback.question[example]), "after")


def _transcript(chat: Chat, when: str) -> Picture:
    text = "\n".join(f"{message['role']}: {message['content']}" for message in chat)
    return Picture(text, title=f"The prompt for this question, {when} the cycle")
