"""What every environment must do, tried with random actions."""

import copy

import numpy as np

from fourfold.checks import Failed
from fourfold_worlds.environment import Environment, Transition

EPISODES = 5
MOST_STEPS = 200


def random_episode(world: Environment, seed: int) -> list[Transition]:
    rng = np.random.default_rng(seed + EPISODES)
    return list(map(copy.deepcopy, world.random_episode(seed, rng, MOST_STEPS)))


def percepts_fit(world: Environment) -> None:
    """Each percept is one of `states`, or has a number for each of `bounds`. Each reward is finite."""
    for seed in range(EPISODES):
        try:
            random_episode(world.instance(), seed)
        except (TypeError, ValueError) as error:
            raise Failed(str(error), "Mend `reset` or `step`, or `states` or `bounds`.") from error


def episodes_repeat(world: Environment) -> None:
    """A seed and the actions fix an episode, whatever episodes came before."""
    used = world.instance()
    first = [repr(random_episode(used, seed)) for seed in range(EPISODES)]
    for seed in reversed(range(EPISODES)):
        if repr(random_episode(world.instance(), seed)) != first[seed]:
            mend = "Take all chance from `self.rng`, and let `reset` make anew whatever `step` changes."
            raise Failed(f"two episodes from the seed {seed} differed", mend)


CHECKS = (percepts_fit, episodes_repeat)
