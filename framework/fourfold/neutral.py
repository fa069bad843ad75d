"""The parts that stand in for those a scenario leaves out."""

import numpy as np

from fourfold.hypothesis import Features, Hypothesis
from fourfold.messages import Feedback, Lesson, Problems, Trace
from fourfold.roles import Critic, LearningElement, ProblemGenerator
from fourfold.rows import Floats, Rows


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

    def learn(self, feedback: Feedback, hypothesis: Hypothesis) -> Lesson:
        return Lesson()


class NoFeatures(Features):
    """Sees nothing."""

    name = "none"

    def extract(self, item: object) -> list[float]:
        return []


class NoHypothesis(Hypothesis):
    """Gives everything the value 0."""

    name = "none"

    features: Features = NoFeatures()

    def predict(self, rows: Rows) -> Floats:
        return np.zeros((len(rows), len(self.context.task.outputs)))
