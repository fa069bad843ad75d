"""Comparisons claim what is there, and no more."""

import json
import math
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import fourfold as ff
from fourfold.display.spreadsheets import to_csv
from fourfold.experiments import compare, contrast, sweep
from fourfold.experiments.export import to_latex
from fourfold_games.matches.elo import ratings

RATE = "agent.learning_element.rate"


def scores(values, first_seed=0, half=math.nan):
    return {seed: ff.Score(v, v - half, v + half, 1) for seed, v in enumerate(values, first_seed)}


def claims(shift, measures=1, other_seeds=True):
    """The share of 1,000 comparisons over 10 seeds that claim any difference."""
    samples = np.random.default_rng(0).normal(size=(1000, measures, 2, 10))
    found = [contrast([(scores(a + shift), scores(b, 10 * other_seeds)) for a, b in one]) for one in samples]
    return np.mean([any(difference.separated for difference in one) for one in found])


@pytest.mark.parametrize("measures", [1, pytest.param(3, marks=pytest.mark.slow)])
def test_a_setting_rarely_differs_from_itself(measures):
    assert claims(0, measures) <= 0.07


@pytest.mark.parametrize("other_seeds", [True, False])
def test_one_and_a_half_standard_deviations_are_found(other_seeds):
    assert claims(1.5, other_seeds=other_seeds) >= 0.8


@pytest.mark.parametrize("paired", [True, False])
def test_one_difference_agrees_with_scipys_tests(paired):
    a, b = np.random.default_rng(1).normal([[1], [0]], [[1], [3]], (2, 8))
    expected = stats.ttest_rel(a, b) if paired else stats.ttest_ind(a, b, equal_var=False)
    (found,) = contrast([(scores(a), scores(b, 0 if paired else 8))])
    assert (found.low, found.high, found.p) == pytest.approx(
        (*expected.confidence_interval(), expected.pvalue)
    )


def test_holm_and_its_intervals_agree():
    chance = np.random.default_rng(2)
    samples = [(chance.normal(shift, size=6), chance.normal(size=6)) for shift in np.linspace(0, 5, 12)]
    found = contrast([(scores(a), scores(b)) for a, b in samples])
    raw = np.array([stats.ttest_rel(a, b).pvalue for a, b in samples])
    holm = np.minimum(1, np.maximum.accumulate(np.sort(raw) * np.arange(12, 0, -1)))
    assert sorted(one.p for one in found) == pytest.approx(holm)
    assert all(one.separated == (not one.low <= 0 <= one.high) for one in found)
    assert 0 < sum(one.separated for one in found) < 12


def test_seeds_that_change_nothing_add_no_evidence():
    def separated(a, b, half):
        return contrast([(scores(a, half=half), scores(b, half=half))])[0].separated

    assert not separated([0.9] * 10, [0.88] * 10, half=0.05)
    assert separated([0.9] * 10, [0.5] * 10, half=0.05)
    assert not separated([0.9], [0.1], half=0.01)
    assert not separated([1, 1], [0, 0], half=0) and separated([1] * 10, [0] * 10, half=0)
    assert not separated([1] * 10, [1] * 10, half=0)


def test_runs_are_pooled_by_setting_and_need_no_plugin(probe, cli):
    for rate in (0.002, 0.05):
        for seed in range(3):
            ff.run("mean.yaml", set={RATE: rate}, seed=seed, out=f"runs/{rate}-{seed}", **probe)
    status, out, _ = cli("compare", *sorted(Path("runs").iterdir()), "--json")
    found = json.loads(out)
    assert status == 0 and found["what_differs"] == [
        {"key": RATE, "rate=0.002": "0.002", "rate=0.05": "0.05"}
    ]
    assert found["best"] == "rate=0.05" and found["differences"][0]["verdict"] == "better"  # it is lower
    assert "too few seeds" in cli("compare", "runs/0.002-0", "runs/0.05-0").out
    assert "seed" in cli("compare", "runs/0.05-0", "runs/0.05-1").out


def test_a_sweep_against_itself_on_other_seeds(probe, cli):
    for out, seed in (("a", 0), ("b", 100)):
        sweep("mean.yaml", out=out, seed=seed, jobs=1, **probe)
    assert "the evidence does not separate these settings" in cli("compare", "a", "b").out
    assert "only an earlier comparison" in cli("compare", "a", "b", "--out", "a").err.lower()
    assert "no such folder" in cli("compare", "a", "c").err
    Path("b/sweep.json").write_text('{"format": 1, "settings": [3]}')
    assert "damaged" in cli("compare", "a", "b").err


def test_figures_and_tables_are_exported(probe, drawing):
    name = "<script>$&_%"
    sweep("mean.yaml", out="a", vary={"pace": {name: {}, "=1+1": {RATE: 0.1}}}, seeds=2, jobs=1, **probe)
    figure = Path("a/figures/learning-curve-gap.svg")
    assert name in "".join(ET.parse(figure).getroot().itertext())
    assert figure.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
    assert "'=1+1" in Path("a/results.csv").read_text() and "'=1+1" in Path("a/tables/scores.csv").read_text()
    assert r"\textless{}script\textgreater{}\$\&\_\%" in Path("a/tables/scores.tex").read_text()
    assert name not in Path("a/report.html").read_text(encoding="utf-8")


def test_numbers_stay_numbers_in_tables():
    assert to_csv(["a", "b", "c"], [["-1e-3", -2.5, math.nan]]) == "a,b,c\n-1e-3,-2.5,\n"
    assert r"$2.5\times 10^{-7}$ & $1{,}000$ & -- \\" in to_latex(
        ff.Table("", "abc", [[2.5e-7, 1000, math.nan]])
    )


def test_elo_recovers_known_strengths():
    elo = np.array([200.0, 0, -50, -150])
    wins = 100_000 / (1 + 10 ** ((elo - elo[:, None]) / 400)) * (1 - np.eye(4))
    found, error = ratings(np.stack([wins, 0 * wins, wins.T], axis=-1))
    assert found == pytest.approx(elo, abs=0.1) and (error < 1).all()
    assert np.isfinite(ratings(np.array([[[0, 0, 0], [9, 0, 0]], [[0, 0, 9], [0, 0, 0]]]))).all()


def test_a_round_robin_ranks_the_trained_player_first(tmp_path):
    changes = {"experience.episodes": 200, "measures.vs_material": None, "measures.vs_random.games": 40}
    vary = {"agent.learning_element": ["none", "lms"]}
    sweep("checkers-lms", set=changes, vary=vary, seeds=2, jobs=1, out=tmp_path)
    table, matches = compare(tmp_path).exhibits
    assert [row[0] for row in table.rows] == ["lms", "none"] and table.rows[0][1] > 200
    assert sum(matches.rows[0][2:5]) == 80
    assert not compare(tmp_path, rounds=0).exhibits
    plan = json.loads((tmp_path / "sweep.json").read_text())
    plan["settings"][0]["options"]["task"] = "another-game"
    (tmp_path / "sweep.json").write_text(json.dumps(plan))
    assert "There is no round robin: their tasks differ" in " ".join(compare(tmp_path).conclusions())
