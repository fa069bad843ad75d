"""A hypothesis with two parts: double Q-learning, in which each table of values judges the other's choice."""

import numpy as np

import fourfold as ff
from fourfold_learners import LMS, Linear
from fourfold_worlds import Environment, Steps


class TwoTables(ff.Hypothesis):
    """Two estimates of each action's value. The agent acts on their mean."""

    first: Linear = Linear()
    """One estimate."""
    second: Linear = Linear()
    """The other."""

    def predict(self, rows: ff.Rows) -> ff.Floats:
        return (self.first.predict(rows) + self.second.predict(rows)) / 2

    def in_turn(self) -> tuple[Linear, Linear]:
        """The part that learns in this cycle, and the part that judges it."""
        return (self.second, self.first) if self.clock.cycles % 2 else (self.first, self.second)


class DoubleQ(ff.Critic):
    """One part chooses the best next action, and the other says what that is worth."""

    def setup(self, task: Environment) -> None:
        self.discount = task.discount

    def assess(self, trace: Steps, hypothesis: TwoTables) -> ff.Feedback:
        learner, judge = hypothesis.in_turn()
        best = learner.predict(trace.rows).argmax(axis=1)[trace.next_row]
        future = np.where(trace.ended, 0, judge.predict(trace.rows)[trace.next_row, best])
        target, item = trace.reward + self.discount * future, trace.percepts[trace.row]
        return ff.Feedback(rows=trace.rows, row=trace.row, output=trace.action, target=target, item=item)


class TakeTurns(ff.LearningElement):
    """Teaches the part whose turn it is."""

    rule: ff.LearningElement = LMS(rate=0.05)
    """How that part learns."""

    def learn(self, feedback: ff.Feedback, hypothesis: TwoTables) -> ff.Lesson:
        return self.rule.learn(feedback, hypothesis.in_turn()[0])
