"""One cycle of the loop, as it really happened, and an account of each of its four messages."""

import dataclasses
import math
import reprlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np

from fourfold.errors import InputError
from fourfold.exhibits import Exhibit, Replay, Table, cell_text
from fourfold.hypothesis import LARGEST_WEIGHTS, Hypothesis
from fourfold.messages import MESSAGES, Feedback, Lesson, Message, Problems, Trace
from fourfold.rows import Floats, Rows, largest
from fourfold.teaching.understudy import Understudy
from fourfold.teaching.updates import change_table, number, replay_update, update_tables

MESSAGE_NAMES = tuple(message.__name__.lower() for message in MESSAGES)
MOST_RIVALS = 4  # outputs shown beside the right one
FIRST_VALUES = 6  # of an array in a message


@dataclass(frozen=True)
class Section:
    """What one role did, with one of its episodes or examples opened up."""

    message: str
    title: str
    summary: str
    exhibits: Sequence[Exhibit]
    unit: str  # "episode" or "example"
    which: int  # from 1
    count: int


class Cycle:
    """The messages of one cycle, as far as it has got. Episodes and examples are numbered from 1."""

    def __init__(self, understudy: Understudy) -> None:
        self.understudy, self.run = understudy, understudy.run
        self.number, self.start = self.run.clock.cycles + 1, understudy.now()
        self.messages: list[Message] = []
        self.weights: Floats = np.zeros(0)  # after the lesson

    def add(self, message: Message) -> None:
        """Take the next message."""
        self.messages.append(message)
        if isinstance(message, Lesson):
            self.weights = self.run.hypothesis.parameters().copy()

    @property
    def problems(self) -> Problems:
        return cast(Problems, self.messages[0])

    @property
    def trace(self) -> Trace:
        return cast(Trace, self.messages[1])

    @property
    def feedback(self) -> Feedback:
        return cast(Feedback, self.messages[2])

    @property
    def lesson(self) -> Lesson:
        return cast(Lesson, self.messages[3])

    def section(self, message: str, which: int | None = None) -> Section:
        """The account of a message, such as "trace". By default it opens the first thing worth a look."""
        place = MESSAGE_NAMES.index(message)
        role = list(self.run.agent.options().values())[place]
        unit, count = ("episode", self._episodes(message)) if place < 2 else ("example", len(self.feedback))
        if which is None:
            which = 1 if place < 2 else self.first_surprise
        elif count and not 1 <= which <= count:
            raise InputError(f"cycle {self.number} has no {unit} {which}", f"Give 1 to {count}.")
        with role.blamed(f"explaining the {message}"):
            summary = getattr(self, f"_about_{message}")()
            exhibits = list(getattr(self, f"_show_{message}")(which - 1)) if count else []
        return Section(
            message, f"{role.kind.capitalize()}: {role.name}", summary, exhibits, unit, which, count
        )

    def contents(self, message: str) -> Table:
        """A message's own fields, as a program sees them."""
        found: Any = self.messages[MESSAGE_NAMES.index(message)]
        rows = [(field.name, _brief(getattr(found, field.name))) for field in dataclasses.fields(found)]
        return Table(type(found).__name__, ("field", "value"), rows)

    @cached_property
    def first_surprise(self) -> int:
        """The first example on which the hypothesis disagreed with the critic."""
        feedback = self.feedback
        if not len(feedback):
            return 1
        values = self._hypothesis_then().predict(feedback.rows)[feedback.row]
        own = values[np.arange(len(values)), feedback.output]
        wrong = (values >= own[:, None]).sum(axis=1) > 1 if feedback.choices else own != feedback.target
        return int(wrong.argmax()) + 1

    def _hypothesis_then(self) -> Hypothesis:
        self.understudy.go_to(self.start)
        return self.understudy.hypothesis.read_only()

    def _episodes(self, message: str) -> int:
        return len(self.problems) if message == "problems" else max(self.trace.episodes, 1)

    def _about_problems(self) -> str:
        problems = self.problems
        why = f" Why: {problems.why.removesuffix('.')}." if problems.why else ""
        return f"It proposes {counted(len(problems), 'episode')}.{why}"

    def _show_problems(self, episode: int) -> Iterator[Exhibit]:
        problems, rule = self.problems, self.problems.explore
        if problems.starts is not None:
            start = self.run.task.draw(problems.starts[episode])
            yield dataclasses.replace(start, title=f"Episode {episode + 1} starts from")
        terms = {
            "start": problems.starts is None and "as the task usually does",
            "chance of a random action": rule.epsilon,
            "softmax temperature": rule.temperature,
            "bonus for untried actions": rule.bonus,
            "first action": rule.random_first and "random",
            "step limit": problems.steps,
        }
        if rows := [(name, cell_text(value)) for name, value in terms.items() if value]:
            yield Table("Its terms", ("", ""), rows)

    def _about_trace(self) -> str:
        trace = self.trace
        return f"It takes {counted(trace.steps, 'step')} and finishes {counted(trace.episodes, 'episode')}."

    def _show_trace(self, episode: int) -> Iterator[Exhibit]:
        frames = self.run.task.replay(self.trace, episode)
        yield Replay(f"Episode {episode + 1}", frames) if frames else self.contents("trace")

    def _about_feedback(self) -> str:
        score = self.feedback.score
        scored = "" if math.isnan(score) else f", and scores the batch {cell_text(score)}"
        return f"It makes {counted(len(self.feedback), 'training example')}{scored}."

    def _show_feedback(self, example: int) -> Iterator[Exhibit]:
        feedback, hypothesis = self.feedback, self._hypothesis_then()
        if own := list(self.run.agent.critic.explain(self.trace, feedback, example, hypothesis)):
            yield from own
        else:
            yield dataclasses.replace(
                self.run.task.draw(feedback.item[example]), title=f"Example {example + 1}"
            )
        row = feedback.rows.take([feedback.row[example]])
        if not any(isinstance(exhibit, Table) for exhibit in own):
            yield self._target(example, hypothesis.predict(row)[0])
        yield _features(row, hypothesis)

    def _target(self, example: int, values: Floats) -> Table:
        feedback, names = self.feedback, self.run.task.outputs
        right, target = int(feedback.output[example]), float(feedback.target[example])
        rivals = [
            int(i)
            for i in np.argsort(-values, kind="stable")[:MOST_RIVALS]
            if feedback.choices and i != right
        ]
        rows = [(names[i], float(values[i]), target if i == right else 0.0) for i in (right, *rivals)]
        note = f"The right answer is '{names[right]}'." if feedback.choices else ""
        return Table("The training example", ("output", "value now", "target"), rows, note)

    def _about_lesson(self) -> str:
        errors, change = self.lesson.error, cell_text(self.lesson.change)
        if not len(errors):
            return f"It reports no errors, and a change of size {change}."
        typical = cell_text(math.sqrt(errors @ errors / len(errors)))
        return f"Its errors are {typical} (root mean square); the change is {change}."

    def _show_lesson(self, example: int) -> Iterator[Exhibit]:
        understudy, hypothesis = self.understudy, self.run.hypothesis
        if not understudy.can_learn:
            yield self.contents("lesson")
            return
        before = self._hypothesis_then().parameters().copy()
        update = replay_update(understudy, self.start, self.feedback, example, self.weights)
        if update:
            yield from update_tables(update, hypothesis)
        whole = change_table(
            f"After the cycle's {counted(len(self.feedback), 'example')}", hypothesis, before, self.weights
        )
        note = (
            "Learning the examples one after another does not give these weights: the learning element takes "
            "the batch as a whole, or keeps something that its `saves` does not name."
        )
        yield whole if update else dataclasses.replace(whole, note=f"{whole.note} {note}".strip())


def counted(count: int, noun: str) -> str:
    """A number with its noun."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _features(row: Rows, hypothesis: Hypothesis) -> Table:
    indices, values = row[0]
    shown = np.sort(largest(values, LARGEST_WEIGHTS))
    rows = [(hypothesis.features.name_of(int(indices[i])), float(values[i])) for i in shown]
    note = "The rest are 0." if len(rows) < row.width else ""
    if len(shown) < len(values):
        note = f"The largest of {len(values):,}."
    return Table("Its features", ("feature", "t_i"), rows, note)


def _brief(value: Any) -> str:
    if isinstance(value, np.ndarray):
        first = ", ".join(map(_brief, value.ravel()[:FIRST_VALUES].tolist()))
        size = " × ".join(f"{length:,}" for length in value.shape)
        return f"[{first}{', …' * (value.size > FIRST_VALUES)}] ({size})"
    if isinstance(value, Rows):
        return f"{counted(len(value), 'row')} of {counted(value.width, 'feature')}"
    if isinstance(value, Message):
        return "; ".join(f"{name}: {_brief(part)}" for name, part in vars(value).items())
    if isinstance(value, float):
        return number(value)
    return value if isinstance(value, str) else reprlib.repr(value)
