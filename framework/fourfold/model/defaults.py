"""The parts that stand in for those a scenario leaves out."""

import numpy as np

from fourfold.model.feedback import Feedback
from fourfold.model.hypothesis import Hypothesis
from fourfold.model.messages import Critique, Lesson, Problems, Trace
from fourfold.model.roles import Critic, LearningElement, ProblemGenerator
from fourfold.model.rows import Floats, Rows


class NoProblemGenerator(ProblemGenerator):
    """Takes episodes as they come, and never explores."""

    name = "none"

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        return Problems(seeds=self.seeds(count), why="the task's usual start")


class NoCritic(Critic):
    """Gives no feedback."""

    name = "none"

    def assess(self, trace: Trace, hypothesis: Hypothesis) -> Feedback:
        return Feedback(rows=Rows.empty(), target=())


class NoLearningElement(LearningElement):
    """Learns nothing."""

    name = "none"

    def learn(self, feedback: Critique, hypothesis: Hypothesis) -> Lesson:
        return Lesson()


class NoHypothesis(Hypothesis):
    """Gives everything the value 0."""

    name = "none"

    def predict(self, rows: Rows) -> Floats:
        return np.zeros((len(rows), len(self.context.task.outputs)))
