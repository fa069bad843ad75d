"""A frozen language model as the performance element."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from fourfold import (
    Bools,
    Count,
    Exhibit,
    Hypothesis,
    Ints,
    Items,
    PerformanceElement,
    Problems,
    Source,
    Table,
    Trace,
)
from fourfold_data import ClassificationDataset
from fourfold_deep.cache import keep, key_of, recall
from fourfold_deep.hub import ModelName, find_model
from fourfold_deep.language.calls import calls_of
from fourfold_deep.language.local import likeliest_replies
from fourfold_deep.language.prompt import Chat, FewShotPrompt, class_named, in_words
from fourfold_deep.language.server import address, ask_server
from fourfold_deep.libraries import LIBRARIES, check_installed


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
    """For a server: the longest reply. A model that reasons first needs null, for its own settings."""
    timeout: Annotated[float, Field(gt=0, le=3600)] = 60.0
    """For a server: the seconds to wait for a reply, before trying again."""

    def setup(self, task: ClassificationDataset) -> None:
        self.task, self.calls = task, calls_of(self.clock, self.max_calls)
        if self.server:
            address()
        else:
            check_installed()
            vars(self)["libraries"] = LIBRARIES

    def perform(self, problems: Problems, hypothesis: FewShotPrompt) -> Replies:
        items = self.task.chosen(problems)
        words = list(self.replies(self.task.items[items], hypothesis))
        answers = np.array([class_named(reply, self.task.outputs) for reply in words])
        return Replies(episodes=len(items), steps=len(items), items=items, words=words, answers=answers)

    def answer(self, source: Source, hypothesis: FewShotPrompt) -> Iterator[str]:
        return self._answers(*self.task.questions_by_row(source), hypothesis)

    def answer_items(self, items: Any, hypothesis: FewShotPrompt) -> list[str] | None:
        found = self.task.items_of(items)
        return found and list(self._answers(*found, hypothesis))

    def answer_table(
        self, source: Source, hypothesis: FewShotPrompt, probabilities: bool
    ) -> tuple[dict[str, Sequence[Any]], list[Any], list[float]]:
        columns, questions, has_question = self.task.questions_with_columns(source)
        return columns, list(self._answers(questions, has_question, hypothesis)), []

    def _answers(self, questions: Items, has_question: Bools, hypothesis: FewShotPrompt) -> Iterator[str]:
        answers = map(self.task.spell, self.classes(questions, hypothesis))
        return (next(answers) if asks else "" for asks in has_question.tolist())

    def classes(self, questions: Items, hypothesis: FewShotPrompt) -> Iterator[int]:
        """For each question, the number of the class that the model names, or -1."""
        return (class_named(reply, self.task.outputs) for reply in self.replies(questions, hypothesis))

    def replies(self, questions: Items, hypothesis: FewShotPrompt) -> Iterator[str]:
        """What the model says to each question. A prompt that it has had is answered from the cache."""
        at_once = 1 if self.server else self.context.threads
        for start in range(0, len(questions), at_once):
            chats = list(map(hypothesis.chat, questions[start : start + at_once]))
            keys = list(map(self._key, chats))
            new = {key: chat for key, chat in zip(keys, chats, strict=True) if recall(key) is None}
            self.calls.cached += len(keys) - len(new)
            while new:  # in parts, if the cap falls among them
                some = list(new)[: max(1, self.calls.most - self.calls.made)]
                for key, words in zip(some, self._ask([new.pop(key) for key in some]), strict=True):
                    keep(key, words.encode(errors="replace"))
            yield from ((recall(key) or b"").decode() for key in keys)

    def _key(self, chat: Chat) -> str:
        if self.server:
            return key_of(address(), self._request(chat))
        return key_of(find_model(self.model, self.models).revision, chat, self._allowed_replies())

    def _ask(self, chats: list[Chat]) -> Iterable[str]:
        if self.server:
            return (ask_server(self._request(chat), self.timeout, self.calls) for chat in chats)
        self.calls.count(len(chats))
        return likeliest_replies(find_model(self.model, self.models), chats, self._allowed_replies())

    def _request(self, chat: Chat) -> dict[str, Any]:
        settings = {"temperature": 0, "max_tokens": self.max_tokens} if self.max_tokens else {}
        return {"model": self.model, "messages": chat, **settings}

    def _allowed_replies(self) -> list[str]:
        return list(map(in_words, self.task.outputs))

    def exhibits(self, performer: Any, hypothesis: Hypothesis) -> Iterator[Exhibit]:
        counts = [(self.calls.made, self.calls.most, self.calls.cached)]
        yield Table(
            f"Calls to {self.model}", ("made", "allowed", "saved by the cache"), counts, headline=True
        )
