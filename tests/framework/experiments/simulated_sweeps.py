"""Sweeps over generated 200-row files, with learners cheap enough to repeat on a thousand files.

The splits and the learners are written here. The intervals and verdicts are Fourfold's own.
"""

from pathlib import Path

import numpy as np

from fourfold import Score
from fourfold.experiments import Comparison, Setting, Trial

ROWS, COLUMNS, NEIGHBOURS = 200, 6, 5
DESIGNS = {  # the task's options
    "validation": {"task.test_fraction": 0.25, "task.validation": 0.2},
    "held-out test set": {"task.test_fraction": 0.25},
    "5 folds": {"task.test_fraction": 0.25, "task.folds": 5},
    "fixed test file": {"task.test_fraction": 0.25, "task.test": "test.csv"},
}


def least_squares(x, y, train, test, distances):
    rows = np.column_stack([x, np.ones(len(x))])
    return rows[test] @ np.linalg.solve(rows[train].T @ rows[train], rows[train].T @ (y[train] - 0.5)) > 0


def nearest_neighbours(x, y, train, test, distances):
    nearest = distances[np.ix_(test, train)].argpartition(NEIGHBOURS)[:, :NEIGHBOURS]
    return y[train][nearest].mean(axis=1) > 0.5


def splits(design, rng):
    """One seed's folds, each with its training and test rows."""
    if design == "fixed test file":  # the seed's luck is which 90 of the 100 training rows it uses
        return [(None, rng.permutation(100)[:90], np.arange(100, ROWS))]
    train, test = np.split(rng.permutation(ROWS), [150])
    if design == "5 folds":
        return [(k, np.setdiff1d(train, part), part) for k, part in enumerate(np.split(train, 5))]
    return [(None, train[:120], train[120:])] if design == "validation" else [(None, train, test)]


def simulated_sweep(design, seeds, signal, rng):
    """Both learners on one file. With no signal the labels are coin flips; else they follow a column."""
    x = rng.normal(size=(ROWS, COLUMNS))
    y = signal * x[:, 0] + rng.normal(size=ROWS) > 0
    distances = ((x[:, None] - x) ** 2).sum(axis=2)
    sampling = "fixed" if design == "fixed test file" else "resplit"
    learners = (least_squares, nearest_neighbours)
    settings = [Setting(learner.__name__, DESIGNS[design]) for learner in learners]
    for seed in range(seeds):
        for fold, train, test in splits(design, rng):
            for learner, setting in zip(learners, settings, strict=True):
                right = learner(x, y, train, test, distances) == y[test]
                scores = {"accuracy": Score.of_fraction(right.mean(), len(test))}
                setting.trials.append(Trial(Path(), seed, fold, "ok", "", 0, 0, scores, [], sampling))
    return Comparison("simulated", "", settings)


def rates(design, seeds, files, signal=0.0):
    """How often a difference is claimed, how often an interval covers 0.5, and the mean gap."""
    rng, claimed, covered, gaps = np.random.default_rng(0), [], [], []
    for _ in range(files):
        found = simulated_sweep(design, seeds, signal, rng)
        claimed.append(found.contrasts[0].difference.separated)
        gaps.append(-found.contrasts[0].difference.value)
        covered += [low <= 0.5 <= high for *_, low, high, _ in found.score_table().rows]
    return np.mean(claimed), np.mean(covered), np.mean(gaps)
