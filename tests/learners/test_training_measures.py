"""Measures of the training itself."""

import numpy as np
import pytest

import fourfold as ff
from fourfold_data import Answers

REACH = {"use": "steps-to-reach", "of": "policy-value", "threshold": 0.5, "points": 50}


def test_the_training_score_of_a_classifier_is_its_online_accuracy():
    changes = {"measures.online": "training-score", "experience.batch": 7}
    run, right = ff.Run(ff.Scenario.load("classify-text", set=changes)), []
    for trace in (message for message in run.messages() if isinstance(message, Answers)):
        right.extend(trace.answers == run.task.labels[trace.items])
    assert run.scores["online"].value == pytest.approx(np.mean(right)) and 0.5 < np.mean(right) < 1


@pytest.mark.parametrize("seed", range(3))
def test_steps_to_reach_is_where_the_curve_first_passes_the_threshold(seed):
    changes = {"measures.speed": REACH, "measures.value.points": 50, "experience.episodes": 2000}
    run = ff.run("grid-4x3", seed=seed, set=changes)
    first = next(point["steps"] for point in run.curve.points if point.get("value", 0) >= 0.5)
    assert 0 < run.scores["speed"].value == first < run.clock.steps and run.scores["speed"].details["reached"]


def test_a_threshold_that_is_never_reached_says_so_and_evaluate_leaves_it_out(cli):
    run = ff.run(
        "grid-4x3", set={"measures.speed": REACH | {"threshold": 9}, "experience.episodes": 64}, out="r"
    )
    assert (run.scores["speed"].value, run.scores["speed"].details) == (run.clock.steps, {"reached": False})
    status, out, err = cli("evaluate", "r")
    assert status == 0 and "speed" not in out and "speed" in err
