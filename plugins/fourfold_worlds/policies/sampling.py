"""Exploring by drawing each action from the policy. A measure takes the likeliest action instead."""

from typing import Any

import numpy as np

from fourfold import Exploration, Floats, Lesson, Problems
from fourfold_worlds.generators.explorers import Explorer
from fourfold_worlds.policies.hypothesis import PolicyAndValue


class GaussianNoise(Exploration):
    """Draw each number of the action from a bell curve around the policy's choice."""

    sigma: Floats

    def choose(self, values: Floats, percept: Any, rng: np.random.Generator) -> Floats:
        return values + self.sigma * rng.standard_normal(len(values))


class SamplePolicy(Explorer):
    """Actions by chance, each with the probability that the policy gives it."""

    def propose(self, count: int, hypothesis: PolicyAndValue, lesson: Lesson) -> Problems:
        if not hypothesis.is_continuous:
            return self.problems(count, Exploration(temperature=1), "draw each action from the policy")
        sigma = np.exp(hypothesis.log_sigma)
        why = f"draw each action from the policy, with σ = {', '.join(f'{one:.3g}' for one in sigma)}"
        return self.problems(count, GaussianNoise(sigma=sigma), why)
