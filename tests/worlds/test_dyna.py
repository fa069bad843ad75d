"""Learning a model of the world, and practising in it."""

import numpy as np
import pytest

import fourfold as ff
from fourfold.runs.archive import load_archive, save_archive
from fourfold_worlds import PlannedSteps


def maze(seed=0, **changes):
    return ff.Scenario.load("dyna-maze", seed=seed, set={"measures.return": None} | changes)


def steps_in_episodes_2_to_10(planning, seed):
    run = ff.Run(maze(seed, **{"agent.problem_generator.planning": planning, "experience.episodes": 10}))
    return sum(m.steps for m in run.messages() if isinstance(m, PlannedSteps) and run.clock.episodes)


def updates_to_a_short_path(generator, seed):
    changes = {"agent.problem_generator": {"use": generator, "explore": 0.4}, "measures.return": None}
    run = ff.Run(ff.Scenario.load("dyna-large-maze", seed=seed, set=changes))
    assert any(run.scores["updates"].details["reached"] for _ in run.messages())
    return run.scores["updates"].value


def test_planning_shortens_the_early_episodes():
    assert np.mean([steps_in_episodes_2_to_10(50, seed) for seed in range(3)]) < 220


@pytest.mark.slow
@pytest.mark.parametrize(("planning", "steps"), [(0, 2650), (5, 360), (50, 175)])
def test_the_steps_agree_with_a_plain_dyna_q(planning, steps):
    found = np.mean([steps_in_episodes_2_to_10(planning, seed) for seed in range(30)])
    assert found == pytest.approx(steps, rel=0.15)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 5))])
def test_reading_the_lesson_halves_the_updates(seed):
    uniform = updates_to_a_short_path("uniform-practice", seed)
    assert updates_to_a_short_path("prioritised-sweeping", seed) <= uniform / 2


def test_the_model_learns_the_true_rules_from_real_steps_alone():
    run = ff.run(maze(**{"experience.episodes": 2}))
    model, rules = run.hypothesis.model, run.task.dynamics
    assert 100 < model.known.sum() <= run.clock.steps
    for learned, true in (
        (model.next_state, rules.successor),
        (model.reward, rules.reward),
        (model.ended, rules.ends),
    ):
        assert np.array_equal(learned[model.known], true[:, :, 0][model.known])


@pytest.mark.parametrize("generator", ["uniform-practice", "prioritised-sweeping"])
def test_resuming_changes_no_bit(generator, tmp_path):
    changes = {"agent.problem_generator": generator, "experience.episodes": 6, "task.map": "S...\n.#.+"}
    whole, part = ff.run(maze(**changes)), ff.Run(maze(**changes))
    next(m for m in part.messages() if isinstance(m, ff.Lesson) and part.clock.episodes == 2)
    save_archive(tmp_path / "checkpoint.npz", part.checkpoint())
    resumed = ff.Run(maze(**changes), checkpoint=load_archive(tmp_path / "checkpoint.npz")).train()
    assert whole.hypothesis.values.weights.any()
    assert np.array_equal(whole.hypothesis.values.weights, resumed.hypothesis.values.weights)


def test_the_explanation_tells_real_steps_from_imagined_ones():
    titles = [ff.explain(maze(), 3, example=example).sections[2].exhibits[0].title for example in (1, 2)]
    assert "real" in titles[0] and "imagined" in titles[1]


def test_steps_to_practise_are_never_ignored():
    with pytest.raises(ff.InputError, match="needs a Planner"):
        maze(**{"agent.performance_element": "greedy"})
