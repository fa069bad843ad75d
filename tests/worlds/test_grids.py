import numpy as np
import pytest

import fourfold as ff
from fourfold_worlds import Greedy, Steps

# Russell and Norvig's utilities (4th edition), by column and row.
BOOK = {
    "1 3": 0.8516, "2 3": 0.9078, "3 3": 0.9578, "1 2": 0.8016, "3 2": 0.7003,
    "1 1": 0.7453, "2 1": 0.6953, "3 1": 0.6514, "4 1": 0.4279,
}  # fmt: skip
BEST = 0.7453


def learn(name, seed=0, **changes):
    return ff.run(name, seed=seed, set={"measures.return": None, "measures.value.points": 0, **changes})


def test_value_iteration_gives_the_books_utilities():
    task = ff.Run(ff.Scenario.load("grid-4x3")).task
    values = task.optimal_values()
    assert {square: values[task.parse(square)] for square in BOOK} == pytest.approx(BOOK, abs=1e-4)


@pytest.mark.parametrize(
    ("name", "seeds"), [("grid-4x3", 10), ("grid-fast", 3), ("grid-td", 3), ("grid-monte-carlo", 3)]
)
def test_the_learned_policy_is_nearly_optimal(name, seeds):
    for seed in range(seeds):
        assert learn(name, seed).scores["value"].value > BEST - 0.02


def test_td_learns_the_values_of_states():
    run = learn("grid-td")
    learned = {square: run.hypothesis.weights[run.task.parse(square), 0] for square in BOOK}
    assert learned == pytest.approx(BOOK, abs=0.05)
    assert run.predict("1 1\n3 3") == ["up", "right"]


def test_sampled_returns_agree_with_the_exact_value():
    scores = ff.run("grid-4x3", set={"measures.return": {"episodes": 50_000, "points": 0}}).scores
    assert scores["return"].value == pytest.approx(scores["value"].value, abs=0.005)


@pytest.mark.parametrize(
    "changes",
    [
        {"agent.problem_generator": {"use": "softmax", "temperature": 0.3}},
        {"agent.problem_generator": "rarely-tried", "experience.batch": 16},
        {"agent.problem_generator": "exploring-starts"},
        {"agent.problem_generator.steps": 50},
        {"agent.problem_generator.explore": 0.1, "agent.critic": {"use": "sarsa", "lam": 0.5}},
        {"agent.critic": "td"},
        {"agent.critic.lam": 0.5},
        {"hypothesis.features": {"use": "tiles", "tilings": 2}},
    ],
    ids=str,
)
def test_other_parts_learn_the_same_world(changes):
    assert min(learn("grid-4x3", seed, **changes).scores["value"].value for seed in range(2)) > BEST - 0.03


def rows_walked(run):
    trace = run.spare_performer("test").perform(ff.Problems(seeds=np.array([0])), run.hypothesis)
    assert trace.ended[-1]
    return [row for column, row in run.task.coordinates(trace.row) if 4 <= column <= 9]


@pytest.mark.parametrize("seed", range(3))
def test_q_learning_takes_the_edge_and_sarsa_keeps_away(seed):
    assert set(rows_walked(learn("cliff-q", seed))) == {2}
    assert min(rows_walked(learn("cliff-sarsa", seed))) > 2


def test_the_cliff_has_gymnasiums_rules():
    theirs = pytest.importorskip("gymnasium").make("CliffWalking-v1").unwrapped.P
    task = ff.Run(ff.Scenario.load("cliff-q")).task
    _, successor, reward, ends, _ = task.dynamics
    for state in task.starts:
        for action in range(4):
            ours = 1.0, successor[state, action, 0], reward[state, action, 0], ends[state, action, 0]
            assert [ours] == theirs[state][action]


class Uncompiled(Greedy):
    """A program that defines `decide` runs in plain Python, even on a grid."""

    asked = 0

    def decide(self, percept, last_action):
        self.asked += 1
        return super().decide(percept, last_action)


@pytest.mark.parametrize(
    "generator",
    [{"steps": 7}, {"use": "softmax"}, {"use": "rarely-tried", "steps": 9}, {"use": "exploring-starts"}],
    ids=str,
)
def test_compiled_and_plain_rollouts_learn_the_same_weights(generator):
    changes = {"agent.problem_generator": generator, "experience.episodes": 100}
    compiled = learn("grid-4x3", **changes)
    plain = learn("grid-4x3", **changes, **{"agent.performance_element": Uncompiled})
    assert compiled.hypothesis.weights.any()
    assert plain.agent.performance_element.asked > 100
    assert np.array_equal(compiled.hypothesis.weights, plain.hypothesis.weights)


def test_a_replay_shows_the_squares_that_the_agent_was_on():
    run = ff.Run(
        ff.Scenario.load("grid-4x3", set=["agent.problem_generator.steps=5", "experience.episodes=9"])
    )
    traces = [message for message in run.messages() if isinstance(message, Steps)]
    assert any(trace.age for trace in traces)
    for trace in traces:
        for number, episode in enumerate(trace):
            walked = [episode.steps[0].row, *(step.next_row for step in episode)]
            assert [f.text for f in run.task.replay(trace, number)] == [run.task.draw(s).text for s in walked]


def write_grid(tmp_path, rows, more=""):
    path = tmp_path / "mine.yaml"
    path.write_text("extends: grid-4x3\ntask:\n  map: |\n" + "".join(f"    {row}\n" for row in rows) + more)
    return path


def test_a_map_may_be_typed_loosely_and_have_squares_of_its_own(tmp_path):
    path = write_grid(tmp_path, ["t\ts. .  <"], "  slip: 0\n  squares: {T: {reward: 2, ends: true}, <: {}}\n")
    run = learn(path)
    assert run.scores["value"].value == 2
    assert run.predict("2,1\n(4, 1)") == ["left", "left"]


def test_the_report_draws_values_and_policy_and_predict_answers_squares(cli, tmp_path):
    assert cli("run", "grid-4x3", "--out", "run").status == 0
    assert "Learned values and policy" in (tmp_path / "run" / "report.html").read_text("utf-8")
    assert cli("predict", "run", stdin="1 1\r\n(3,3)\n,\n2;1\n").out.split() == ["up", "right", "left"]
    for wrong, cause in [("2 2", "never acts on (2,2)"), ("5 1", "from 1 to 4"), ("x y", "2 numbers")]:
        status, _, err = cli("predict", "run", stdin=f"1 1\n{wrong}\n")
        assert status == 2
        assert "line 2" in err
        assert cause in err
