import sys

import numpy as np
import pytest

import fourfold as ff

gymnasium = pytest.importorskip("gymnasium")
spaces = gymnasium.spaces

THRESHOLDS = {"frozen-lake": 0.70, "cart-pole": 475, "mountain-car": -110, "taxi": 7.5}


def final_return(name, seed=0, episodes=None, **changes):
    """The scenario's measure after training, without the cost of measuring before."""
    scenario = ff.Scenario.load(name, set=changes).replace(seed=seed)
    measure, run = scenario.measures["return"], ff.run(scenario.replace(measures={}))
    measure = run.wire(measure.replace(episodes=episodes or measure.episodes), "measures", "return")
    return measure.measure(run.spare_performer("test"), run.hypothesis).value


@pytest.mark.parametrize("name", ["cart-pole", "frozen-lake"])
def test_a_scenario_reaches_its_threshold(name):
    assert final_return(name) >= THRESHOLDS[name]


@pytest.mark.slow
def test_frozen_lake_is_learned_through_gymnasiums_own_step():
    assert final_return("frozen-lake", **{"task.use_table": False}) >= THRESHOLDS["frozen-lake"]


@pytest.mark.slow
@pytest.mark.parametrize("name", THRESHOLDS)
def test_every_scenario_reaches_its_threshold_on_five_seeds(name):
    assert min(final_return(name, seed) for seed in range(5)) >= THRESHOLDS[name]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "other", "least"),
    [
        ("frozen-lake", "CliffWalking-v1", -13),
        ("taxi", "FrozenLake8x8-v1", 0.7),
        ("cart-pole", "Acrobot-v1", -150),
        ("mountain-car", "CartPole-v1", 475),
    ],
)
def test_changing_only_the_id_still_learns(name, other, least):
    assert final_return(name, episodes=50, **{"task.id": other}) >= least


class Echo(gymnasium.Env):
    """Earns 1 for the action 6. It gives the same observation every time, and is truncated after 3 steps."""

    action_space = spaces.Discrete(2, start=5)

    def __init__(self, space):
        self.observation_space = SPACES[space]
        self.observation_space.seed(0)
        self.observation = self.observation_space.sample()

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.steps = 0
        return self.observation, {}

    def step(self, action):
        self.steps += 1
        return self.observation, float(action == 6), False, self.steps == 3, {}


SPACES = {
    "discrete": spaces.Discrete(3, start=-7),
    "multi": spaces.MultiDiscrete([[2, 3], [4, 5]], start=[[1, 1], [-2, 0]]),
    "binary": spaces.MultiBinary(3),
    "tuple": spaces.Tuple([spaces.Discrete(3), spaces.Discrete(2, start=4)]),
    "dict": spaces.Dict({"a": spaces.Box(-np.inf, np.inf, (2,)), "b": spaces.Discrete(2)}),
    "wide": spaces.Box(0, 1, (10, 10)),
    "image": spaces.Box(0, 255, (64, 64, 3), np.uint8),
    "text": spaces.Text(5),
}


@pytest.fixture
def echo():
    gymnasium.register("Echo-v0", Echo, disable_env_checker=True)

    def load(space, name="frozen-lake"):
        task = {"id": "Echo-v0", "settings": {"space": space}, "discount": 0.5}
        changes = {"task": task, "experience.steps": 2000, "measures.preview": None}
        return ff.Scenario.load(name, set=changes | {"measures.return.episodes": 3})

    yield load
    del gymnasium.registry["Echo-v0"]


@pytest.mark.parametrize("space", ["discrete", "multi", "binary", "tuple"])
def test_finite_spaces_become_a_table_and_truncation_is_no_ending(echo, space):
    run = ff.run(echo(space))
    observation = " ".join(map(str, np.ravel(Echo(space).observation)))
    assert run.predict(observation) == ["6"]
    assert run.hypothesis.weights[run.task.parse(observation)] == pytest.approx([1, 2], abs=0.01)
    assert run.task.describe(run.task.parse(observation)) == observation


@pytest.mark.parametrize("space", ["dict", "wide", "tuple"])
def test_tiles_cover_other_spaces(echo, space):
    assert ff.run(echo(space, "mountain-car")).scores["return"].value == 3


@pytest.mark.parametrize("space", ["image", "text"])
def test_an_unsupported_observation_space_is_named(echo, space):
    with pytest.raises(ff.InputError, match=r"observation space (Box|Text).*not supported"):
        ff.Run(echo(space))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("task.id=this:CartPole-v1", "would import a module"),
        ("task.id=Pendulum-v1", "has continuous actions"),
        ("task.id=cartpole-v1", "Did you mean 'CartPole-v1'"),
        ("task.id=Taxi-v4", "Use 'one-hot'"),
        ("hypothesis.features=one-hot", "Use 'tiles'"),
        ("hypothesis.features.bounds=[[0, 1]]", "a percept has 4 numbers"),
        ("task.settings={colour: red}", "does not accept these settings"),
        ("task.settings={render_mode: human}", "may not set this"),
        ("task.values=states", "Set task.values to 'actions'"),
    ],
)
def test_what_cannot_work_gets_a_message(cli, change, message):
    status, _, err = cli("run", "cart-pole", "--set", change)
    assert status == 2
    assert message in " ".join(err.split())
    assert "this" not in sys.modules


def test_a_trace_holds_what_gymnasium_gives_for_the_same_seed_and_actions():
    run = ff.Run(ff.Scenario.load("cart-pole", set=["task.max_steps=15"]))
    trace = run.agent.performance_element.perform(ff.Problems(seeds=np.arange(30)), run.hypothesis)
    env = gymnasium.make("CartPole-v1", max_episode_steps=15)
    for episode in trace:
        assert np.array_equal(env.reset(seed=episode.seed)[0], trace.percepts[episode.steps[0].row])
        for step in episode:
            observation, reward, terminated, truncated, _ = env.step(step.action)
            assert np.array_equal(observation, trace.percepts[step.next_row])
            assert (reward, terminated) == (step.reward, step.ended)
        assert terminated or truncated
    assert 0 < trace.ended.sum() < 30


def test_near_percepts_share_tiles_and_far_ones_do_not():
    features = ff.Run(ff.Scenario.load("mountain-car")).hypothesis.features
    rows = features.rows(np.array([[-0.5, 0], [-0.48, 0], [0.3, 0], [0.7, 0.08], [9e9, 9e9]])).to_dense()
    shared = rows @ rows.T
    assert shared[0, 0] == 16
    assert 12 < shared[0, 1] < 16
    assert shared[0, 2] == 0
    assert shared[3, 4] == 16


def test_a_saved_agent_answers_observations(cli):
    brief = ["--set", "experience.steps=20000", "--set", "measures.return.episodes=2"]
    assert cli("run", "cart-pole", *brief, "--set", "measures.preview=null", "--out", "run").status == 0
    assert cli("predict", "run", stdin="0 0 0.1 1\n[0, 0, -0.1, -1]\n0;0;0,1;1\n").out.split() == list("101")
    for ambiguous in ("0 0 nan 0", "0,(0.25),0,0", "7,0,,0,0"):
        assert "4 numbers" in cli("predict", "run", stdin=ambiguous).err
