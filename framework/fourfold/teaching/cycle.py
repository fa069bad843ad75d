"""One cycle of the loop, as it really happened, and an account of each of its four messages."""

import dataclasses
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np

from fourfold.components.blame import blamed
from fourfold.display.exhibits import Exhibit, Replay, Table
from fourfold.display.text import brief, cell_text, counted
from fourfold.model.hypothesis import LARGEST_WEIGHTS
from fourfold.model.immutable import Message
from fourfold.model.messages import Critique, Lesson, Problems, Trace
from fourfold.model.protocols import ExplainsFeedback, ExplainsUpdate
from fourfold.model.rows import Floats, largest
from fourfold.runs.run import Run
from fourfold.support.errors import InputError
from fourfold.teaching.snapshot import Snapshot

MESSAGE_NAMES = ("problems", "trace", "feedback", "lesson")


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

    def __init__(self, run: Run) -> None:
        self.run, self.number = run, run.clock.cycles + 1
        self.before = Snapshot(run, with_learner=isinstance(run.agent.learning_element, ExplainsUpdate))
        self.messages: list[Message] = []

    def add(self, message: Message) -> None:
        """Take the next message."""
        self.messages.append(message)
        if isinstance(message, Lesson):
            self.after = Snapshot(self.run)

    @property
    def problems(self) -> Problems:
        return cast(Problems, self.messages[0])

    @property
    def trace(self) -> Trace:
        return cast(Trace, self.messages[1])

    @property
    def feedback(self) -> Critique:
        return cast(Critique, self.messages[2])

    @property
    def lesson(self) -> Lesson:
        return cast(Lesson, self.messages[3])

    def section(self, message: str, which: int | None = None) -> Section:
        """The account of a message, such as "trace". By default it opens the first thing worth a look."""
        place = MESSAGE_NAMES.index(message)
        role = list(self.run.agent.options().values())[place]
        about = (self._about_problems, self._about_trace, self._about_feedback, self._about_lesson)[place]
        show = (self._show_problems, self._show_trace, self._show_feedback, self._show_lesson)[place]
        unit, count = ("episode", self._episodes(message)) if place < 2 else ("example", len(self.feedback))
        if which is not None and count and not 1 <= which <= count:
            raise InputError(f"cycle {self.number} has no {unit} {which}", f"Give 1 to {count}.")
        with blamed(role, f"explaining the {message}"):
            which = which or (1 if place < 2 else self.first_surprise)
            summary, exhibits = about(), list(show(which - 1)) if count else []
        return Section(
            message, f"{role.kind.capitalize()}: {role.name}", summary, exhibits, unit, which, count
        )

    def contents(self, message: str) -> Table:
        """A message's own fields, as a program sees them."""
        found: Any = self.messages[MESSAGE_NAMES.index(message)]
        rows = [(field.name, brief(vars(found)[field.name])) for field in dataclasses.fields(found)]
        return Table(type(found).__name__, ("field", "value"), rows)

    @cached_property
    def first_surprise(self) -> int:
        """The first example on which the hypothesis disagreed with the critic: a typical one, if possible."""
        if not len(self.feedback):
            return 1
        surprising = self.feedback.surprises(self.before.hypothesis)
        return int(np.argmax(2 * surprising + self.run.task.typical_examples(self.feedback))) + 1

    def _episodes(self, message: str) -> int:
        return len(self.problems) if message == "problems" else max(self.trace.episodes, 1)

    def _about_problems(self) -> str:
        problems = self.problems
        why = f" Why: {problems.why.removesuffix('.')}." if problems.why else ""
        return f"It proposes {counted(len(problems), 'episode')}.{why}"

    def _show_problems(self, episode: int) -> Iterator[Exhibit]:
        problems = self.problems
        if problems.starts is not None:
            start = self.run.task.draw(problems.starts[episode])
            yield dataclasses.replace(start, title=f"Episode {episode + 1} starts from")
        terms = {
            "start": problems.starts is None and "as the task usually does",
            **problems.explore.describe(),
            "step limit": problems.steps,
        }
        if rows := [
            (name, "yes" if value is True else cell_text(value)) for name, value in terms.items() if value
        ]:
            yield Table("How the episodes are to go", ("", ""), rows)

    def _about_trace(self) -> str:
        trace = self.trace
        return f"It takes {counted(trace.steps, 'step')} and finishes {counted(trace.episodes, 'episode')}."

    def _show_trace(self, episode: int) -> Iterator[Exhibit]:
        frames = self.run.task.replay(self.trace, episode)
        yield Replay(f"Episode {episode + 1}", frames) if frames else self.contents("trace")

    def _about_feedback(self) -> str:
        made, score = f"It makes {counted(len(self.feedback), 'training example')}.", self.feedback.score
        meaning = self.run.agent.critic.score_meaning or "how well the episodes went"
        return made if math.isnan(score) else f"{made} Its score is {cell_text(float(score))}: {meaning}."

    def _show_feedback(self, example: int) -> Iterator[Exhibit]:
        critic, feedback, hypothesis = self.run.agent.critic, self.feedback, self.before.hypothesis
        if isinstance(critic, ExplainsFeedback):
            yield from critic.explain(self.trace, feedback, example, hypothesis)
        else:
            yield dataclasses.replace(
                self.run.task.draw(feedback.item[example]), title=f"Example {example + 1}"
            )
        yield from feedback.show(example, hypothesis)

    def _about_lesson(self) -> str:
        learner, errors = self.run.agent.learning_element, self.lesson.error
        change = f"The change is {cell_text(self.lesson.change)}: "
        change += f"{learner.change_meaning or 'how much it changed the hypothesis, in its own unit'}."
        if not len(errors):
            return f"It reports no errors. {change}"
        typical = cell_text(math.sqrt(errors @ errors / len(errors)))
        meaning = f" An example's error is {learner.error_meaning}." if learner.error_meaning else ""
        return f"Its typical error (root mean square) is {typical}.{meaning} {change}"

    def _show_lesson(self, example: int) -> Iterator[Exhibit]:
        if isinstance(self.run.agent.learning_element, ExplainsUpdate):
            learner, hypothesis = self.before.learner()
            yield from cast(ExplainsUpdate, learner).explain(self.feedback, example, hypothesis)
        if len(weights := self.after.hypothesis.parameters()):
            yield self._changed_weights(self.before.hypothesis.parameters(), weights)
            return
        for when, moment in ("before", self.before), ("after", self.after):
            for exhibit in moment.hypothesis.exhibits(self.run.spare_performer("explain"), moment.hypothesis):
                yield dataclasses.replace(
                    exhibit, title=f"{exhibit.title or 'The hypothesis'}, {when} the cycle"
                )

    def _changed_weights(self, before: Floats, after: Floats) -> Table:
        hypothesis, title = (
            self.after.hypothesis,
            f"After the cycle's {counted(len(self.feedback), 'example')}",
        )
        if len(before) != len(after):
            return Table(title, ("", "before", "after"), [("number of weights", len(before), len(after))])
        changed = np.flatnonzero(before != after)
        shown = changed[largest(after[changed] - before[changed], LARGEST_WEIGHTS)].tolist()
        rows = [
            (hypothesis.parameter_name(i), float(before[i]), float(after[i] - before[i]), float(after[i]))
            for i in shown
        ]
        note = f"These are the largest of {len(changed):,} changes." if len(shown) < len(changed) else ""
        return Table(
            title, ("weight", "before", "change", "after"), rows, note if rows else "No weight changed."
        )
