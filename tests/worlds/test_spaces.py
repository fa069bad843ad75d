"""Continuous actions, action masks, and every kind of observation."""

import re

import numpy as np
import pytest

import fourfold as ff
from fourfold.runs.archive import load_archive, save_archive
from fourfold_worlds import Steps

gymnasium = pytest.importorskip("gymnasium")
spaces = gymnasium.spaces
SHORT = {"measures.preview": None, "measures.return.episodes": 20, "experience.steps": 4000}


class Hall(gymnasium.Env):
    """Walk right along a hall of five squares."""

    observation_space, action_space = spaces.Discrete(5), spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.x = 0
        return self.observe(), self.info()

    def step(self, action):
        self.x = max(0, self.x + self.move(action))
        return self.observe(), self.reward(), self.x == 4, False, self.info()

    def move(self, action):
        return 1 if action else -1

    def reward(self):
        return float(self.x == 4)

    def observe(self):
        return self.x

    def info(self):
        return {}


class Boxed(Hall):
    observation_space = spaces.Box(0, 4, (2,), np.int64)

    def observe(self):
        return np.array([self.x, self.np_random.integers(5)])


class Mixed(Hall):
    observation_space = spaces.Dict(
        place=spaces.Discrete(5),
        mission=spaces.Text(9),
        heat=spaces.Box(-np.inf, np.inf),
        camera=spaces.Box(0, 255, (64, 64), np.uint8),
    )

    def observe(self):
        heat = self.np_random.normal(5000, 100, 1).astype(np.float32)
        return {"place": self.x, "mission": "walk", "heat": heat, "camera": np.zeros((64, 64), np.uint8)}


class Levers(Hall):
    action_space = spaces.MultiDiscrete([2, 3])

    def move(self, action):
        return 1 if action.tolist() == [1, 2] else 0


class Guarded(Hall):
    """Every step costs 1, so an action that is never tried would look best."""

    action_space = spaces.Discrete(3)

    def mask(self):
        return np.array([self.x > 0, 1, 0], np.int8)

    def move(self, action):
        assert self.mask()[action]
        return super().move(action)

    def reward(self):
        return -1.0


class MaskInInfo(Guarded):
    def info(self):
        return {"action_mask": self.mask()}


class MaskInObservation(Guarded):
    observation_space = spaces.Dict(place=spaces.Discrete(5), action_mask=spaces.MultiBinary(3))

    def observe(self):
        return {"place": self.x, "action_mask": self.mask()}


class MaskByMethod(Guarded):
    def action_masks(self):
        return self.mask()


class Outside(Hall):
    observation_space = spaces.Discrete(3)


class Broken(Hall):
    def reward(self):
        return 1 / self.x


@pytest.fixture
def load():
    def load(env, **changes):
        gymnasium.registry.pop("Test-v0", None)
        gymnasium.register("Test-v0", env, max_episode_steps=30, disable_env_checker=True)
        return ff.Scenario.load("frozen-lake", set=SHORT | {"task.id": "Test-v0"} | changes)

    yield load
    del gymnasium.registry["Test-v0"]


def test_a_box_of_whole_numbers_is_a_table(load):
    run = ff.run(load(Boxed))
    assert (run.task.states, run.scores["return"].value, run.predict("2 4")) == (25, 1, ["1"])


def test_keys_can_be_left_out_and_text_always_is(load):
    with pytest.raises(ff.InputError, match=r"leave_out=\[camera\]"):
        ff.Run(load(Mixed))
    with pytest.raises(ff.InputError, match="Did you mean 'camera'"):
        ff.Run(load(Mixed, **{"task.leave_out": ["camra"]}))
    run = ff.run(load(Mixed, **{"task.leave_out": ["camera", "heat"]}))
    assert (run.task.states, run.scores["return"].value) == (5, 1)


def test_numbers_standardise_amounts_and_spread_categories(load):
    run = ff.Run(load(Mixed, **{"task.leave_out": ["camera"], "hypothesis.features": "numbers"}))
    trace = run.agent.performance_element.perform(ff.Problems(seeds=np.arange(50)), run.hypothesis)
    rows, features = trace.rows.to_dense(), run.hypothesis.features
    heat = [features.name_of(i) for i in range(6) if " is " not in features.name_of(i)]
    column = next(i for i in range(6) if features.name_of(i) in heat)
    assert (rows[:, column].mean(), rows[:, column].std()) == pytest.approx((0, 1), abs=0.15)
    place = trace.percepts[:, int(column == 0)].astype(int)
    assert np.array_equal(np.delete(rows, column, axis=1), np.eye(5)[place])


def test_an_action_of_several_whole_numbers_is_one_choice(load):
    run = ff.run(load(Levers))
    assert (run.scores["return"].value, run.predict("0")) == (1, ["1 2"])


@pytest.mark.parametrize(
    ("env", "generator"),
    [(MaskInInfo, "epsilon-greedy"), (MaskInObservation, "softmax"), (MaskByMethod, "rarely-tried")],
)
def test_masked_actions_are_never_taken_nor_counted_on(load, env, generator):
    changes = {"agent.problem_generator": {"use": generator, "steps": 20}, "task.discount": 1}
    run = ff.run(load(env, **changes))
    assert run.scores["return"].value == -4
    assert run.hypothesis.weights.min() < -3.9  # it would be -1 if the masked action's 0 counted
    if env is MaskInInfo:
        assert run.predict("1 allowed 0, 1\n1 allowed 0") == ["1", "0"]
        with pytest.raises(ff.InputError, match="which actions are allowed"):
            run.predict("1")


@pytest.mark.parametrize(("env", "words"), [(Outside, "gave the percept 3"), (Broken, "ZeroDivisionError")])
def test_the_environment_is_blamed_for_its_mistakes(load, env, words):
    with pytest.raises(ff.RunError) as caught:
        ff.run(load(env))
    assert re.search(rf"Test-v0 failed.*{words}.*class {env.__name__}", str(caught.value))


class Shaky(ff.Exploration):
    def choose(self, values, percept, rng):
        return values + rng.normal(0, 3, len(values))


class Shake(ff.ProblemGenerator):
    def propose(self, count, hypothesis, lesson):
        return ff.Problems(seeds=self.seeds(count), explore=Shaky(), steps=70)


def pendulum(**changes):
    agent = {"problem_generator": Shake, "critic": "none", "learning_element": "none"}
    base = {"task.id": "Pendulum-v1", "hypothesis": {"features": "numbers", "initial": 0.3}, "agent": agent}
    return ff.Scenario.load(
        "cart-pole", set=SHORT | base | {"experience.steps": 420, "measures.return": None} | changes
    )


def traces(run):
    return [message for message in run.messages() if isinstance(message, Steps)]


def test_continuous_actions_are_kept_whole_and_reach_gymnasium_clipped():
    run, env = ff.Run(pendulum()), gymnasium.make("Pendulum-v1")
    seen = traces(run)
    assert seen[0].action.shape == (70, 1) and np.abs(seen[0].action).max() > 2
    assert np.array_equal(seen[0].next_action[-1], seen[1].action[0])
    for trace in seen:
        for episode in trace:
            if not episode.earlier:
                env.reset(seed=episode.seed % 2**32)
            for step in episode:
                observation, reward, *_ = env.step(np.clip(step.action, -2, 2).astype(np.float32))
                assert np.array_equal(observation, trace.percepts[step.next_row]) and reward == step.reward
    assert len(run.task.replay(seen[1], 0)) == 71
    assert -2 <= float(run.predict("1 0 8")[0]) <= 2


def test_a_continuous_episode_resumes(tmp_path):
    whole, part = traces(ff.Run(pendulum())), ff.Run(pendulum())
    next(message for message in part.messages() if isinstance(message, ff.Lesson))
    save_archive(tmp_path / "checkpoint.npz", part.checkpoint())
    resumed = traces(ff.Run(pendulum(), checkpoint=load_archive(tmp_path / "checkpoint.npz")))
    assert np.array_equal(whole[-1].action, resumed[-1].action)


def test_epsilon_is_refused_for_continuous_actions():
    with pytest.raises(ff.InputError, match="'epsilon', but the task's actions are continuous"):
        ff.run(pendulum(**{"agent.problem_generator": "epsilon-greedy"}))
