"""Feedback of its own kind: REINFORCE, whose critic says how much better than usual each action was."""

import numpy as np
from scipy.special import softmax

import fourfold as ff
from fourfold_learners import Linear
from fourfold_worlds import Steps


class Advantages(ff.Critique):
    """For each step: how much more its action earned than the cycle's actions did on average."""

    rows: ff.Rows
    row: ff.Ints
    action: ff.Ints
    advantage: ff.Floats


class BetterThanUsual(ff.Critic):
    """Compares the rewards that followed each action with their mean over the cycle."""

    score_meaning = "the mean return of the episodes"

    def assess(self, trace: Steps, hypothesis: ff.Hypothesis) -> Advantages:
        rewards = [[step.reward for step in episode] for episode in trace]
        earned = np.concatenate([np.cumsum(episode[::-1])[::-1] for episode in rewards])
        return Advantages(
            item=trace.percepts[trace.row],
            rows=trace.rows,
            row=trace.row,
            action=trace.action,
            advantage=earned - earned.mean(),
            score=trace.score,
        )


class FollowAdvantages(ff.LearningElement):
    """Makes each action likelier in proportion to its advantage."""

    rate: ff.Positive = 0.05
    """The size of each step."""

    def learn(self, feedback: Advantages, hypothesis: Linear) -> ff.Lesson:
        weights, before = hypothesis.weights, hypothesis.weights.copy()
        for row, action, advantage in zip(feedback.row, feedback.action, feedback.advantage, strict=True):
            indices, values = feedback.rows[row]
            gradient = -softmax(values @ weights[indices])  # of the action's log probability
            gradient[action] += 1
            weights[indices] += self.rate * advantage * np.outer(values, gradient)
        return ff.Lesson.of(feedback, feedback.advantage, change=float(np.linalg.norm(weights - before)))
