"""Slot machines, and the regret of each way to explore."""

import numpy as np
import pytest

import fourfold as ff
from fourfold_worlds import Steps

UCB = {"use": "rarely-tried", "bonus": 0.5}


def regret(scenario, generator, seed):
    changes = {"agent.problem_generator": generator, "measures.return": None}
    return ff.run(scenario, seed=seed, set=changes).scores["regret"].value


@pytest.mark.parametrize("scenario", ["bandit", pytest.param("bandit-context", marks=pytest.mark.slow)])
@pytest.mark.parametrize("seed", range(3))
def test_ucb_and_thompson_sampling_lose_less_than_epsilon_greedy(scenario, seed):
    worse = max(regret(scenario, UCB, seed), regret(scenario, "thompson-sampling", seed))
    assert worse < regret(scenario, "epsilon-greedy", seed) / 2


def test_regret_and_estimates_follow_from_the_pulls():
    chances = np.array([[0.1, 0.8, 0.5], [0.9, 0.2, 0.4]])
    changes = {"task.chances": chances.tolist(), "experience.episodes": 400, "measures.return": None}
    run = ff.Run(ff.Scenario.load("bandit", set=changes))
    traces = [message for message in run.messages() if isinstance(message, Steps)]
    context, arm, reward = np.concatenate([[t.percepts[t.row], t.action, t.reward] for t in traces], axis=1)
    context, arm = context.astype(int), arm.astype(int)
    assert run.scores["regret"].value == pytest.approx(
        (chances.max(1)[context] - chances[context, arm]).sum()
    )
    assert run.hypothesis.weights[0, 1] == pytest.approx(reward[(context == 0) & (arm == 1)].mean())
    assert run.predict("0\ncontext 1") == ["arm 2", "arm 1"]
