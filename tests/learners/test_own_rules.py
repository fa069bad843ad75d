"""A plugin's own rule runs compiled, through the same driver as the built-in ones."""

import os
import subprocess
import sys

import numpy as np
import pytest

import fourfold as ff
from fourfold_learners import Linear, LinearRegressor

PLUGIN = """
import fourfold as ff
from fourfold_learners import Linear, LinearRegressor, Row, dot
from fourfold_learners.driver import walker
from fourfold_learners.linear.lms import lms
from fourfold_learners.linear.regressor import step

def nudge(w, t, target, rate, limit):
    w[0] += SIZE
    return target - dot(w, t)

class Nudge(LinearRegressor):
    def rule(self):
        return self.function, 1.0

task, features = ff.Task(), ff.Features()
task.outputs, features.names = ["y"], ["x"]
model, learner = (ff.wire(part, ff.Context(task)) for part in (Linear(features=features), Nudge()))
for learner.function in nudge, lms:
    learner.learn(ff.Feedback(rows=ff.Rows.from_dense([[0.0]]), target=1), model)
print(model.weights[0, 0], [bool(walker(step, rule).stats.cache_hits) for rule in (nudge, lms)])
"""
FEEDBACK = ff.Feedback(rows=ff.Rows.from_dense([[1, 2, 0]]), target=5)


def off_the_end(w, t, target, rate, limit):
    w[len(w)] += rate
    return 0.0


def makes_an_array(w, t, target, rate, limit):
    return np.ones(3).sum()


class Own(LinearRegressor):
    """Runs the test's function."""

    def rule(self):
        return self.function, 0.1


@pytest.mark.slow
def test_each_rule_stays_cached_until_its_file_changes(tmp_path):
    def run(size):
        (tmp_path / "own.py").write_text(f"SIZE = {size}\n{PLUGIN}")
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "-c", "import own"]  # bytecode would miss an edit within a second
        return subprocess.check_output(command, cwd=tmp_path, env=env, text=True).strip()

    assert [run(1), run(1), run(2)] == ["1.0 [False, False]", "1.0 [True, True]", "2.0 [False, True]"]


def test_a_wrong_index_is_an_error(wire):
    model, learner = wire(Linear, Own(), 3)
    learner.function = off_the_end
    with pytest.raises(IndexError):
        learner.learn(FEEDBACK, model)


def test_a_rule_that_cannot_be_compiled_is_named(wire):
    model, learner = wire(Linear, Own(), 3)
    learner.function = makes_an_array
    with pytest.raises(ff.RunError, match=r"makes_an_array.*test_own_rules.py, line \d+"):
        learner.learn(FEEDBACK, model)
