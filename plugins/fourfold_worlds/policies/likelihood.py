"""How likely the policy is to take some actions, log π(a|s), and the gradient of that."""

from typing import NamedTuple

import numpy as np

from fourfold import Bools, Floats, Ints
from fourfold_learners import ForwardPass, as_inputs
from fourfold_worlds.policies.advantages import Advantages
from fourfold_worlds.policies.hypothesis import PolicyAndValue


class Gradients(NamedTuple):
    """A quantity's gradient for each step: by the network's outputs, and by log σ."""

    outputs: Floats
    log_sigma: Floats


def softmax(preferences: Floats, action: Ints, allowed: Bools | None) -> tuple[Floats, Gradients, Gradients]:
    """For discrete actions (Sutton and Barto, section 13.1): log π, its gradient, and the entropy's."""
    h = preferences if allowed is None else np.where(allowed, preferences, -np.inf)
    h = h - h.max(axis=1, keepdims=True)
    log_pi = h - np.log(np.exp(h).sum(axis=1, keepdims=True))
    pi, taken, no_sigma = np.exp(log_pi), action[:, None] == np.arange(h.shape[1]), h[:, :0]
    terms = pi * np.where(pi > 0, -log_pi, 0.0)  # the entropy is their sum
    of_entropy = terms - pi * terms.sum(axis=1, keepdims=True)
    return log_pi[taken], Gradients(taken - pi, no_sigma), Gradients(of_entropy, no_sigma)


def gaussian(mean: Floats, action: Floats, log_sigma: Floats) -> tuple[Floats, Gradients, Gradients]:
    """The same for continuous actions (section 13.7), where π is a density."""
    sigma = np.exp(log_sigma)
    z = (action - mean) / sigma
    log_pi = -(z**2 / 2 + log_sigma + np.log(2 * np.pi) / 2).sum(axis=1)
    return log_pi, Gradients(z / sigma, z**2 - 1), Gradients(np.zeros_like(z), np.ones_like(z))


class Likelihood(NamedTuple):
    """What the policy, as it is now, says of the actions in some steps."""

    forward: ForwardPass
    log_pi: Floats
    of_log_pi: Gradients
    of_entropy: Gradients

    def gradient(self, credit: Floats, entropy: float) -> tuple[Floats, Floats]:
        """The mean of credit × ∇ log π + entropy × ∇ (π's entropy): for the network, and for log σ."""
        outputs, log_sigma = (
            (credit[:, None] * of_log_pi + entropy * of_entropy) / len(credit)
            for of_log_pi, of_entropy in zip(self.of_log_pi, self.of_entropy, strict=True)
        )
        return self.forward.gradient(outputs), log_sigma.sum(axis=0)


class ActionsTaken:
    """A cycle's actions, ready to be put to the policy again and again as it changes."""

    def __init__(self, feedback: Advantages, hypothesis: PolicyAndValue) -> None:
        self.feedback, self.hypothesis = feedback, hypothesis
        self.x = as_inputs(feedback.rows.take(feedback.row), hypothesis.policy)

    def likelihood(self, some: Ints | slice = slice(None)) -> Likelihood:
        """Of some of the actions, or of all."""
        forward = ForwardPass(self.hypothesis.policy, self.x[some])
        action, allowed = self.feedback.action[some], self.feedback.allowed
        if self.hypothesis.is_continuous:
            return Likelihood(forward, *gaussian(forward.outputs, action, self.hypothesis.log_sigma))
        return Likelihood(
            forward, *softmax(forward.outputs, action, None if allowed is None else allowed[some])
        )
