"""Dyna-Q: Q-learning on real and imagined steps alike, while the real ones also teach the model."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fourfold import Exhibit, ExplainsUpdate, Feedback, Hypothesis, LearningElement, Lesson, Table, Task
from fourfold_learners import LMS
from fourfold_worlds.critics.q_learning import QLearning
from fourfold_worlds.dyna.model import Outcomes, ValuesAndModel
from fourfold_worlds.dyna.planner import PlannedSteps


class TargetsAndOutcomes(Feedback):
    """Targets for the values, and what really happened, for the model."""

    real: Outcomes

    def __init__(self, targets: Feedback, real: Outcomes) -> None:
        vars(self).update(vars(targets), real=real)


# --8<-- [start:rule]
class DynaQ(QLearning):
    """Q-learning's target, for the real steps and then for the imagined ones."""

    def assess(self, trace: PlannedSteps, hypothesis: Hypothesis) -> TargetsAndOutcomes:  # type: ignore[override]
        targets = super().assess(trace.together(hypothesis.features), hypothesis)
        return TargetsAndOutcomes(targets, trace.real)
        # --8<-- [end:rule]

    def explain(  # type: ignore[override]
        self, trace: PlannedSteps, feedback: Feedback, example: int, hypothesis: Hypothesis
    ) -> Iterator[Exhibit]:
        first, *rest = super().explain(trace.together(hypothesis.features), feedback, example, hypothesis)
        kind = "A real step" if example < trace.steps else "A step that the model imagined"
        yield from (replace(first, title=f"{kind}. {first.title}"), *rest)


class DynaUpdate(LearningElement):
    """Teaches the values and the model. An item of its lesson is a state and an action."""

    rule: LearningElement = LMS(rate=0.1)
    """How the values learn."""

    def setup(self, task: Task) -> None:
        self.error_meaning, self.change_meaning = self.rule.error_meaning, self.rule.change_meaning

    # --8<-- [start:learn]
    def learn(self, feedback: TargetsAndOutcomes, hypothesis: ValuesAndModel) -> Lesson:
        hypothesis.model.remember(feedback.real)
        lesson = self.rule.learn(feedback, hypothesis.values)
        pairs = np.column_stack((feedback.item, feedback.output))
        return Lesson(item=pairs, error=lesson.error, change=lesson.change)
        # --8<-- [end:learn]

    def explain(
        self, feedback: TargetsAndOutcomes, example: int, hypothesis: ValuesAndModel
    ) -> Iterator[Exhibit]:
        """What the rule did to the values and, for a real step, what the model noted."""
        if isinstance(self.rule, ExplainsUpdate):
            yield from self.rule.explain(feedback, example, hypothesis.values)
        if example < len(feedback.real.state):
            task, (state, action, reward, after, _) = (
                self.context.task,
                (part[example] for part in feedback.real),
            )
            row = task.describe(state), task.actions[action], float(reward), task.describe(after)
            yield Table("The model notes the real step", ("state", "action", "reward", "next state"), [row])
