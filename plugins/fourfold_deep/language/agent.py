"""The four parts of the language-model agent."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from fourfold import (
    Count,
    Critic,
    Exhibit,
    Hypothesis,
    Ints,
    LearningElement,
    Lesson,
    PerformanceElement,
    Picture,
    ProblemGenerator,
    Problems,
    Source,
    Table,
    Trace,
)
from fourfold_data import ClassificationDataset, Dataset
from fourfold_deep.cache import keep, key_of, recall
from fourfold_deep.hub import ModelName, find_model
from fourfold_deep.language.calls import calls_of
from fourfold_deep.language.local import likeliest_reply
from fourfold_deep.language.prompt import Chat, Corrections, FewShotPrompt, class_named, in_words
from fourfold_deep.language.server import address, ask_server
from fourfold_deep.libraries import check_installed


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


class Replies(Trace):
    """What a language model said about each of a batch of training items."""

    items: Ints  # their numbers
    words: list[str]
    answers: Ints  # the class that the words name, or -1


class AskModel(PerformanceElement):
    """Puts each question to a frozen language model, after the prompt."""

    model: ModelName = "HuggingFaceTB/SmolLM2-135M-Instruct"
    """Its name on the Hugging Face hub, in the folder `models`, or on the server."""
    models: Path | None = None
    """A folder that holds the model, in a folder with its name. Without it, the model is downloaded."""
    server: bool = False
    """Ask the OpenAI-compatible server that the environment variable FOURFOLD_MODEL_URL names."""
    max_calls: Count = 1000
    """One command stops after this many calls for a run. Answers from the cache do not count."""
    max_tokens: Count | None = 20
    """For a server: the longest reply. A model that reasons first needs null, which keeps its own settings."""
    timeout: Annotated[float, Field(gt=0, le=3600)] = 60.0
    """For a server: the seconds to wait for a reply, before trying again."""

    def setup(self, task: ClassificationDataset) -> None:
        self.task, self.calls = task, calls_of(self.clock, self.max_calls)
        if self.server:
            address()
        else:
            check_installed("torch", "transformers")

    def perform(self, problems: Problems, hypothesis: FewShotPrompt) -> Replies:
        items = self.task.chosen(problems)
        words = [self.reply(hypothesis.chat(question)) for question in self.task.items[items]]
        answers = np.array([class_named(reply, self.task.outputs) for reply in words])
        return Replies(episodes=len(items), steps=len(items), items=items, words=words, answers=answers)

    def answer(self, source: Source, hypothesis: FewShotPrompt) -> Iterator[str]:
        questions, has_question = self.task.questions_by_row(source)
        answers = (self.task.spell(self.classify(question, hypothesis)) for question in questions)
        return (next(answers) if asks else "" for asks in has_question.tolist())

    def classify(self, question: str, hypothesis: FewShotPrompt) -> int:
        """The number of the class that the model names, or -1."""
        return class_named(self.reply(hypothesis.chat(question)), self.task.outputs)

    def reply(self, chat: Chat) -> str:
        """What the model says next. A chat that it has had before is answered from the cache."""
        if self.server:
            settings = {"temperature": 0, "max_tokens": self.max_tokens} if self.max_tokens else {}
            request = {"model": self.model, "messages": chat, **settings}
            key = key_of(address(), request)
        else:
            model, replies = find_model(self.model, self.models), list(map(in_words, self.task.outputs))
            key = key_of(model.revision, chat, replies)
        if (known := recall(key)) is not None:
            self.calls.cached += 1
            return known.decode()
        if self.server:
            words = ask_server(request, self.timeout, self.calls)
        else:
            self.calls.count()
            words = likeliest_reply(model, chat, replies)
        keep(key, encoded := words.encode(errors="replace"))
        return encoded.decode()

    def exhibits(self, performer: Any, hypothesis: Hypothesis) -> Iterator[Exhibit]:
        counts = [(self.calls.made, self.calls.most, self.calls.cached)]
        yield Table(
            f"Calls to {self.model}", ("made", "allowed", "saved by the cache"), counts, headline=True
        )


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

    error_meaning = "1, since only wrong answers are corrected"
    change_meaning = "the number of corrections that it added"

    def learn(self, feedback: Corrections, hypothesis: FewShotPrompt) -> Lesson:
        before = len(hypothesis.corrections)
        hypothesis.corrections |= zip(map(str, feedback.question), map(str, feedback.words), strict=True)
        return Lesson.of(feedback, errors=1, change=len(hypothesis.corrections) - before)

    def explain(self, feedback: Corrections, example: int, hypothesis: FewShotPrompt) -> Iterator[Exhibit]:
        """The prompt for this question, before and after the cycle."""
        yield _transcript(hypothesis.chat(feedback.question[example]), "before")
        self.learn(feedback, hypothesis)
        yield _transcript(hypothesis.chat(feedback.question[example]), "after")


def _transcript(chat: Chat, when: str) -> Picture:
    text = "\n".join(f"{message['role']}: {message['content']}" for message in chat)
    return Picture(text, title=f"The prompt for this question, {when} the cycle")
