"""On data, intervals count the luck of the file, and a report's sentences, tables and plots agree."""

import json
import runpy
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import fourfold as ff
from fourfold.display.plots import render_plot
from fourfold.experiments import Comparison, Setting, Trial, compare, contrast, sweep
from fourfold.experiments.charts import difference_plots, mean_curve_plots, score_plots

SIMULATION = runpy.run_path(str(Path(__file__).with_name("simulated_sweeps.py")))
ESTIMATORS = {"hypothesis.estimator": ["RidgeClassifier", "GaussianNB"]}


def setting(label, scores, options=(), sampling="fresh", lower=False):
    """A setting with these scores on the measure `error`. None is a trial that diverged."""
    found = Setting(label, dict(options))
    for seed, score in enumerate(scores):
        score = ff.Score(score, score, score, 1) if isinstance(score, float) else score
        status, measured = ("ok", {"error": score}) if score else ("diverged", {})
        found.trials.append(
            Trial(Path(), seed, None, status, "", 0, 0, measured, ["error"] * lower, sampling)
        )
    return found


def intervals(*settings):
    return [tuple(row[3:5]) for row in Comparison("", "", list(settings)).score_table().rows]


def coin_flips(name, rows, seed):
    rng = np.random.default_rng(seed)
    lines = [f"{a:.3f},{b:.3f},{rng.choice(['yes', 'no'])}" for a, b in rng.normal(size=(rows, 2))]
    Path(name).write_text("\n".join(["a,b,y", *lines]))
    return name


@pytest.mark.parametrize(
    ("design", "seeds"), [("validation", 5), ("validation", 30), ("5 folds", 5), ("fixed test file", 30)]
)
def test_coin_flips_give_few_false_claims(design, seeds):
    claimed, covered, _ = SIMULATION["rates"](design, seeds, files=100)
    assert claimed <= 0.07 and covered >= 0.9


def test_a_real_gap_is_still_found():
    assert SIMULATION["rates"]("held-out test set", 30, files=30, signal=10)[0] >= 0.6


def test_resplits_get_nadeau_and_bengios_variance():
    a, b = np.random.default_rng(0).normal(5, 1, (2, 12))
    pair = [
        setting("", one.tolist(), {"task.test_fraction": 0.2}, "resplit").scores("error") for one in (a, b)
    ]
    error = np.std(a - b, ddof=1) * np.sqrt(1 / 12 + 0.2 / 0.8)
    (found,) = contrast([pair])
    assert (found.low, found.high) == pytest.approx(stats.t.interval(0.95, 11, np.mean(a - b), error))


@pytest.mark.parametrize(
    ("changes", "sampling", "least", "most"),
    [
        ({"task.test": "test.csv"}, "fixed", 0.18, 0.21),  # as wide as 100 test rows allow
        ({}, "resplit", 0.13, 0.4),  # no narrower than 200 rows allow
        ({"task.folds": 3, "task.test": "test.csv"}, "resplit", 0.13, 0.4),
    ],
)
def test_new_and_released_sweeps_count_the_luck_of_the_file(probe, changes, sampling, least, most):
    coin_flips("test.csv", 100, 1)
    changes = changes | {"task.train": coin_flips("train.csv", 200, 0)}
    found = sweep("classify-table", set=changes, vary=ESTIMATORS, seeds=4, choose=False, out="out", jobs=1)
    assert found.settings[0].trials[0].test_sampling == sampling
    assert all(least < high - low < most for low, high in intervals(*found.settings))
    assert found.contrasts[0].verdict == "not separated"
    for file in Path("out").glob("trials/*/*/result.json"):  # as release 0.1.0 wrote it
        result = json.loads(file.read_text())
        del result["test_sampling"]
        file.write_text(json.dumps(result))
    assert compare("out").score_table().rows == found.score_table().rows


def test_a_curve_ends_at_the_tables_interval(probe):
    found = sweep("classify-text", seeds=3, folds=2, out="out", jobs=1)
    assert found.settings[0].trials[0].test_sampling == "resplit"  # shipped data, with no file
    (curve,) = next(mean_curve_plots(found)).series.values()
    assert (curve.low[-1], curve.high[-1]) == pytest.approx(intervals(*found.settings)[0], abs=1e-4)


def test_data_that_each_seed_generates_is_not_shared(probe):
    (found,) = sweep("study-black-swan", seeds=2, out="out", jobs=1).settings
    assert found.trials[0].test_sampling == "fresh" and not any(found.scores("all_inputs").shared)


def test_a_task_that_splits_a_file_is_not_taken_for_one_that_generates_data():
    options = {"task.train": "mine.csv", "task.test_fraction": 0.25, "data": "a hash"}
    assert setting("", [0.5, 0.6], options, "fresh").scores("error").shared.held_out == 0.25


def test_a_perfect_score_on_every_split_is_not_certain():
    perfect = setting("", [ff.Score.of_fraction(1, 50)] * 10, {"task.test_fraction": 0.25}, "resplit")
    ((low, high),) = intervals(perfect)
    assert low < 0.99 and high == 1


@pytest.mark.parametrize("lower", [False, True])
def test_a_fraction_stays_within_0_and_1(lower):
    fractions = [ff.Score.of_fraction(value, 40) for value in (0.2, 0.9)]
    assert intervals(setting("", fractions, lower=lower)) == [(0, 1)]


def test_an_error_is_never_negative_but_may_pass_1():
    ((low, high),) = intervals(
        setting("", [ff.Score(v, v - 0.05, v + 0.05, 9) for v in (0.2, 0.9)], lower=True)
    )
    assert low == 0 and high > 1


def test_every_part_of_a_report_says_that_divergence_decided():
    scores = {"slow": [3.0, 3.1, 3.3, 2.9], "safe": [1.0, 1.2, 1.1, 0.9], "fast": [0.1, None, 0.2, 0.15]}
    found = Comparison("", "", [setting(label, one, lower=True) for label, one in scores.items()])
    first, second, *_ = found.conclusions()
    assert found.best.label == "safe" and found.contrasts[-1].verdict == "better"
    assert "'fast' scores better, but diverged on 1 of 4 seeds, so 'safe' is preferred" in first
    assert "'safe' is better than every other setting that always finished" in second
    assert "diverged on 1 of 4" in found.difference_table().note
    for plot in (*score_plots(found), *difference_plots(found)):
        assert any("diverged" in label for label in plot.series)
    assert not any(line.lower().startswith("error") for line in found.conclusions())


def test_rounding_noise_is_no_difference():
    found = Comparison("", "", [setting(f"s{i}", [0.745 + i * 1e-13] * 8) for i in range(3)])
    assert found.best.label == "s0" and {one.difference.value for one in found.contrasts} == {0}
    texts = ET.fromstring(render_plot(next(score_plots(found)))).itertext()
    ticks = [float(text) for text in texts if text.startswith("0.")]
    assert np.ptp(ticks) > 0.01


def test_a_plugin_adds_to_a_comparison(probe):
    Path("extra.py").write_text(
        "import fourfold as ff\n@ff.hook\ndef fourfold_compare(settings, rounds):\n"
        "    return [ff.Table('Sizes', ['settings', 'rounds'], [[len(settings), rounds]]), 'A remark.']"
    )
    sweep("mean.yaml", out="out", seeds=1, jobs=1, **probe)
    found = compare("out", rounds=2, plugins=["extra.py"], out="report")
    assert found.exhibits[0].rows == [[1, 2]] and "A remark." in found.conclusions()
    assert Path("report/tables/sizes.csv").is_file()
