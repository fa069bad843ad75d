"""What features of percepts have in common."""

from abc import abstractmethod
from typing import Any

import numpy as np

from fourfold import Features, Floats, Indices, InputError
from fourfold_worlds.environment import Environment

SURVEY_STEPS = 5000


class PerceptFeatures(Features, base=True):
    """Features that can make one row quickly, as an agent needs at every step."""

    @abstractmethod
    def row(self, percept: Any) -> tuple[Indices, Floats]:
        """One percept's columns and their values, good until the next call."""

    def survey(self, task: Environment) -> Floats:
        """The numbers in the percepts of some random play, to find out how far they go."""
        world, percepts = task.instance(), list[Any]()
        while len(percepts) < SURVEY_STEPS:
            episode = world.random_episode(int(self.seeds(1)[0]), self.rng, SURVEY_STEPS)
            percepts += [np.copy(transition.percept) for transition in episode]
        return task.coordinates(task.as_items(percepts))

    def misfit(self, cause: str, remedy: str) -> InputError:
        """The error for a task whose percepts these features cannot describe."""
        return InputError(f"{self} do not fit: {cause}", remedy, key=self.context.key)
