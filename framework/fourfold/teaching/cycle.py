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
from fourfold.model.hypothesis import LARGEST_WEIGHTS, Hypothesis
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
    """What one role did, with one of its episodes or examples in detail."""

    message: str
    title: str
    summary: str
    exhibits: Sequence[Exhibit]
    unit: str  # "episode" or "example"
    which: int  # from 1
    count: int

    @property
    def choice(self) -> str:
        """A sentence that says which episode or example is shown, if there are several."""
        return f"Here is {self.unit} {self.which:,} of {self.count:,}." if self.count > 1 else ""


class Cycle:
    """The messages of one cycle, as far as it has got. Episodes and examples are numbered from 1.

    Copying a large hypothesis is slow, so a cycle looks at the run's own until that is about to change.
    """

    def __init__(self, run: Run, earlier: "Cycle | None" = None) -> None:
        self.run, self.number, self.earlier_episodes = run, run.clock.cycles + 1, run.clock.episodes
        self.messages: list[Message] = []
        self._earlier: Snapshot | None = earlier._before if earlier else None
        self._before: Snapshot | None = None
        self._after: Snapshot | None = None

    def keep_hypothesis(self) -> None:
        """Call this just before the learning element works, in this cycle or a later one."""
        if self._before is None:
            explains = isinstance(self.run.agent.learning_element, ExplainsUpdate)
            self._before, self._earlier = Snapshot(self.run, explains, self._earlier), None
        elif self._after is None:
            self._after = Snapshot(self.run, earlier=self._before)

    @property
    def before(self) -> Hypothesis:
        """The hypothesis that the cycle began with."""
        return self._before.hypothesis if self._before else self.run.hypothesis.read_only()

    @property
    def after(self) -> Hypothesis:
        """The hypothesis that it ended with."""
        return self._after.hypothesis if self._after else self.run.hypothesis.read_only()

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
        """Explain a message, such as "trace". The default is the first episode, or the first surprise."""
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
        surprising = self.feedback.surprises(self.before)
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
        critic, feedback, hypothesis = self.run.agent.critic, self.feedback, self.before
        if isinstance(critic, ExplainsFeedback):
            working = list(critic.explain(self.trace, feedback, example, hypothesis))
        else:
            picture = self.run.task.draw(feedback.item[example])
            working = [dataclasses.replace(picture, title=f"Example {example + 1}")]
        fields = list(feedback.show(example, hypothesis))
        values = _numbers(fields[:1])
        repeats = values and values <= _numbers(working)  # the critic has already shown these
        yield from working + fields[1 if repeats else 0 :]

    def _about_lesson(self) -> str:
        learner, errors = self.run.agent.learning_element, self.lesson.error
        if not len(self.feedback) and not self.lesson.change:
            return "It has no examples to learn from, and reports no change."
        change = f"The change is {cell_text(self.lesson.change)}: "
        change += f"{learner.change_meaning or 'how much it changed the hypothesis, in its own unit'}."
        if not len(errors):
            return f"It reports no errors. {change}"
        typical = cell_text(math.sqrt(errors @ errors / len(errors)))
        meaning = f" An example's error is {learner.error_meaning}." if learner.error_meaning else ""
        return f"Its typical error (root mean square) is {typical}.{meaning} {change}"

    def _show_lesson(self, example: int) -> Iterator[Exhibit]:
        if not isinstance(self.run.agent.learning_element, ExplainsUpdate):
            yield from self._whole_change(self.before)
            return
        learner, hypothesis = cast(Snapshot, self._before).learner()
        whole_change = list(self._whole_change(hypothesis.read_only()))  # before `explain` changes this copy
        yield from cast(ExplainsUpdate, learner).explain(self.feedback, example, hypothesis)
        yield from whole_change

    def _whole_change(self, before: Hypothesis) -> Iterator[Exhibit]:
        """What all of the cycle's examples did."""
        if len(weights := self.after.parameters()):
            yield self._changed_weights(before.parameters(), weights)
            return
        for when, hypothesis in ("before", before), ("after", self.after):
            for exhibit in hypothesis.exhibits(self.run.spare_performer("explain"), hypothesis):
                yield dataclasses.replace(
                    exhibit, title=f"{exhibit.title or 'The hypothesis'}, {when} the cycle"
                )

    def _changed_weights(self, before: Floats, after: Floats) -> Table:
        hypothesis, title = self.after, f"After the cycle's {counted(len(self.feedback), 'example')}"
        if len(before) != len(after):
            return Table(title, ("", "before", "after"), [("number of weights", len(before), len(after))])
        changed = np.flatnonzero(before != after)
        shown = changed[largest(after[changed] - before[changed], LARGEST_WEIGHTS)].tolist()
        rows = [
            (hypothesis.parameter_name(i), float(before[i]), float(after[i] - before[i]), float(after[i]))
            for i in shown
        ]
        note = f"These are the largest of {len(changed):,} changes." if len(shown) < len(changed) else ""
        if not rows:
            return Table(title, (), rows, "No weight changed.")
        table = Table(title, ("weight", "before", "change", "after"), rows, note)
        return hypothesis.features.annotate(table, shown if len(after) == hypothesis.features.width else [])


def _numbers(exhibits: Sequence[Exhibit]) -> set[str]:
    """The numbers in these exhibits' tables, as they are shown."""
    rows = [row for exhibit in exhibits if isinstance(exhibit, Table) for row in exhibit.rows]
    return {cell_text(cell) for row in rows for cell in row if isinstance(cell, float)}
