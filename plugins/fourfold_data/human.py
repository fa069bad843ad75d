"""The user as the critic."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np

from fourfold import Critic, Feedback, Hypothesis, RunError, read_text, remark
from fourfold_data.critics import ANSWERED_RIGHTLY, class_feedback
from fourfold_data.spelling import loose, places
from fourfold_data.supervised import UNKNOWN, Answers, ClassificationDataset

SKIP, STOP = "?", "!"


class Human(Critic):
    """Asks you for each label at the terminal. Each answer goes at once to the run's answers.jsonl."""

    answers: Path | None = None
    """The answers.jsonl of an earlier run, so that you are not asked the same again."""

    interactive = True
    score_meaning = ANSWERED_RIGHTLY

    def setup(self, task: ClassificationDataset) -> None:
        self.task, self.file = task, self.context.folder and self.context.folder / "answers.jsonl"
        self.given: dict[str, str | None] = {}  # by the item's text; None if it was skipped
        for file in (self.answers, self.file):
            for line in read_text(file).split("\n") if file and file.exists() else ():
                with suppress(ValueError, KeyError, TypeError):  # a crash can leave half a line
                    answer = json.loads(line)
                    self.given[answer["item"]] = answer["label"]

    def assess(self, trace: Answers, hypothesis: Hypothesis) -> Feedback:
        return class_feedback(trace, np.array([self._label(item) for item in trace.items]))

    def _label(self, item: int) -> int:
        text, classes = self.task.describe(self.task.items[item]), list(self.task.outputs)
        if text not in self.given or self.given[text] not in (*classes, None):
            self._keep(text, self._ask(text, classes))
        label = self.given[text]
        return UNKNOWN if label is None else classes.index(label)

    def _ask(self, text: str, classes: list[str]) -> str | None:
        remark(f"\n[{len(self.given) + 1}] {text}")
        while True:
            remark(f"{' / '.join(classes)}? Its first letters will do; {SKIP} skips, {STOP} stops.")
            typed = (sys.stdin.readline() or STOP).strip()
            if typed == STOP:
                raise self._stopped()
            if typed == SKIP:
                return None
            if len(meant := _meant(typed, classes)) == 1:
                return meant[0]

    def _stopped(self) -> RunError:
        if not self.file:
            return RunError("you stopped.")
        resume = f"To go on: fourfold resume {self.context.folder}"
        return RunError(f"you stopped. Your {len(self.given)} answers are kept. {resume}")

    def _keep(self, text: str, label: str | None) -> None:
        self.given[text] = label
        if self.file:
            with self.file.open("a+b") as file:
                file.seek(max(file.tell() - 1, 0))
                if file.read() not in (b"", b"\n"):  # a crash left half a line
                    file.write(b"\n")
                file.write(json.dumps({"item": text, "label": label}).encode() + b"\n")
                file.flush()
                os.fsync(file.fileno())


def _meant(typed: str, classes: list[str]) -> list[str]:
    """The class that was typed, or else those that start with it."""
    if (place := places([typed], classes)[typed]) >= 0:
        return [classes[place]]
    return [name for name in classes if typed and loose(name).startswith(loose(typed))]
