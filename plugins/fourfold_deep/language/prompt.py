"""A prompt as the hypothesis, and the corrections that it is made of."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from fourfold import Classification, Count, Critique, Exhibit, Floats, Hypothesis, Ints, Rows, Table
from fourfold_data import Documents, as_items

Chat = list[dict[str, str]]  # messages, each with its "role" and its "content"
OPENING = "The answer is"
NO_CLASS = -1
CORRECTIONS_SHOWN = 8


def in_words(label: str) -> str:
    """An answer as a sentence."""
    return f"{OPENING} {label}."


def class_named(reply: str, classes: Sequence[str]) -> int:
    """The number of the first class that a reply names, or NO_CLASS."""
    reply = reply.casefold().split(OPENING.casefold(), 1)[-1]
    found = (re.search(rf"(?<![^\W_]){re.escape(name.casefold())}(?![^\W_])", reply) for name in classes)
    places = [(match.start(), -match.end(), number) for number, match in enumerate(found) if match]
    return min(places)[-1] if places else NO_CLASS


class Corrections(Critique):
    """For each question that was answered wrongly, what should have been said."""

    question: list[str]
    said: list[str]
    words: list[str]

    def show(self, example: int, hypothesis: Hypothesis) -> Iterator[Exhibit]:
        rows = [("the model said", self.said[example]), ("the critic says", self.words[example])]
        yield Table("The correction", ("", ""), rows)


class FewShotPrompt(Hypothesis):
    """What a language model reads before a question: an instruction, and similar past corrections.

    Its `features` say which questions are alike. Without any, it shows the latest corrections.
    """

    instruction: str = "Which of these is each text about: {classes}?"
    """What the model is told first. The names of the classes replace {classes}."""
    shown: Annotated[int, Field(ge=0, le=1000)] = 4
    """How many corrections are shown before each question."""
    characters: Count = 1000
    """How much of a long question the model is given."""

    needs = (Classification,)
    saves = ("corrections",)

    def setup(self, task: Documents) -> None:
        self.classes = task.outputs
        self.corrections: dict[str, str] = {}  # each question's, from the oldest

    def likeness(self, rows: Rows) -> Floats:
        """The cosine between each row of features and each corrected question's."""
        if not self.corrections or not self.features.width:
            return np.zeros((len(rows), len(self.corrections)))
        from sklearn.metrics.pairwise import cosine_similarity

        corrected = self.features.checked_rows(as_items(self.corrections))
        return np.asarray(cosine_similarity(rows.to_scipy(), corrected.to_scipy()))

    def ranked(self, questions: Sequence[str]) -> Ints:
        """For each question, the numbers of all the corrections, with the most alike last."""
        return np.argsort(self.likeness(self.features.checked_rows(as_items(questions))), kind="stable")

    def chat(self, question: str) -> Chat:
        """The prompt for a question. Each correction appears as if the model had answered rightly."""
        (ranked,), corrections = self.ranked([question]), list(self.corrections.items())
        chat = []
        for past, words in (corrections[number] for number in ranked[::-1][: self.shown][::-1]):
            chat += [_message("user", past[: self.characters]), _message("assistant", words)]
        chat.append(_message("user", question[: self.characters]))
        instruction = self.instruction.replace("{classes}", ", ".join(self.classes))
        return [_message("user", f"{instruction}\n\n{chat[0]['content']}"), *chat[1:]]

    def exhibits(self, performer: Any, hypothesis: Hypothesis) -> Iterator[Exhibit]:
        latest = [(past[:200], words) for past, words in self.corrections.items()][-CORRECTIONS_SHOWN:]
        note = f"It keeps {len(self.corrections):,} in all."
        yield Table("The latest corrections", ("question", "correction"), latest, note)


def _message(role: str, content: str) -> dict[str, str]:
    return {"role": role, "content": content}
