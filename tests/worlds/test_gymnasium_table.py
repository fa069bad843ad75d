"""`use_table` plays by Gymnasium's own rules, and only where the table holds them all."""

from collections import Counter

import pytest

import fourfold as ff
from fourfold_worlds import Gymnasium

gymnasium = pytest.importorskip("gymnasium")
toy_text = pytest.importorskip("gymnasium.envs.toy_text")

DRAWS = 400


def wired(changes, **more):
    scenario = ff.Scenario.load("frozen-lake", set={"experience.steps": 2000} | changes)
    return ff.Run(scenario.replace(measures={}, **more))


def outcomes(task, actions):
    """How often each short episode comes about."""
    world = task.instance()

    def play(seed):
        yield world.begin(seed)
        for action in actions:
            yield (transition := world.step(action))[:3]
            if transition.ended:
                return

    return Counter(tuple(play(seed)) for seed in range(DRAWS))


@pytest.mark.parametrize(
    ("id", "settings"),
    [
        ("FrozenLake-v1", {}),
        ("FrozenLake-v1", {"desc": ["SGS", "HFH"], "is_slippery": False}),
        ("CliffWalking-v1", {"is_slippery": True}),
    ],
)
def test_the_table_gives_the_same_outcomes_as_step(id, settings):
    changes = {"task.id": id, "task.settings": settings}
    quick, real = (wired(changes | {"task.use_table": use}).task for use in (True, False))
    assert quick.stand_in and not real.stand_in
    for actions in [1, 2], [2, 1], [0, 3]:
        ours, theirs = outcomes(quick, actions), outcomes(real, actions)
        assert ours.keys() == theirs.keys()
        assert all(abs(ours[episode] - theirs[episode]) < 0.12 * DRAWS for episode in ours)


class Thawed(toy_text.FrozenLakeEnv):
    def step(self, action):
        state, _, *rest = super().step(action)
        return state, 7.0, *rest


def wrapped_lake():
    return gymnasium.wrappers.TransformReward(toy_text.FrozenLakeEnv(), lambda _: 7.0)


class ThawedTask(Gymnasium):
    def step(self, action):
        return super().step(action)._replace(reward=7.0)


def rewards(run):
    return set(next(one for one in run.messages() if isinstance(one, ff.Trace)).reward.tolist())


@pytest.mark.parametrize("maker", [Thawed, wrapped_lake])
def test_a_subclass_or_a_wrapper_is_not_bypassed(maker, monkeypatch):
    monkeypatch.setitem(gymnasium.registry, "Mine-v0", gymnasium.envs.registration.EnvSpec("Mine-v0", maker))
    assert rewards(wired({"task.id": "Mine-v0"})) == {7.0}


def test_a_subclass_of_the_task_is_not_bypassed():
    assert rewards(wired({}, task=ThawedTask(id="FrozenLake-v1", use_table=True))) == {7.0}


def test_taxi_is_not_played_from_its_table():
    assert wired({"task.id": "Taxi-v4"}).task.stand_in is None


def test_the_time_limit_holds():
    run = wired({"task.id": "CliffWalking-v1", "task.max_steps": 5}).train()
    assert run.clock.episodes == run.clock.steps // 5


def test_a_replay_shows_where_the_agent_is():
    run = wired({"agent.problem_generator": {"use": "rarely-tried", "steps": 50}})
    trace = next(one for one in run.messages() if isinstance(one, ff.Trace))
    shown = ["".join(frame.text.split()).index("@") for frame in run.task.replay(trace, 0)]
    assert shown == [0, *(step.next_row for step in next(iter(trace)))]
