"""Gymnasium's published transition tables. This imports Gymnasium, so the task imports it in `setup`."""

from typing import Any

import numpy as np
from gymnasium.envs.toy_text import CliffWalkingEnv, FrozenLakeEnv
from gymnasium.wrappers import OrderEnforcing, TimeLimit

from fourfold_worlds.dynamics import Dynamics, KnownEnvironment

# Exactly these classes. A subclass or another wrapper may change `step`, and Taxi's goes beyond its table.
FOLLOW_THEIR_TABLE = (FrozenLakeEnv, CliffWalkingEnv)
HARMLESS_WRAPPERS = (TimeLimit, OrderEnforcing)  # the rollout keeps to the time limit itself


def known_rules(env: Any) -> KnownEnvironment | None:
    """An environment with the same rules, if this one's `step` does nothing but draw from its table, `P`."""
    while type(env) in HARMLESS_WRAPPERS:
        env = env.env
    if type(env) not in FOLLOW_THEIR_TABLE:
        return None
    most = max(len(outcomes) for actions in env.P.values() for outcomes in actions.values())
    table = np.zeros((4, env.observation_space.n, env.action_space.n, most))
    for state, actions in env.P.items():
        for action, outcomes in actions.items():
            table[:, state, action, : len(outcomes)] = np.transpose(outcomes)
    (chance, successor, reward, ends), first = table, np.flatnonzero(env.initial_state_distrib > 0)
    if (chance < 0).any():  # FrozenLake accepts any `success_rate`
        return None
    known = KnownEnvironment()
    known.states, known.actions = len(env.P), [str(action) for action in env.P[0]]
    known.dynamics = Dynamics(chance, successor.astype(np.int64), reward, ends.astype(np.bool_), first)
    known.check()
    return known
