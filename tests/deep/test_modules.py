"""A PyTorch module as the hypothesis."""

from pathlib import Path

import numpy as np
import pytest

import fourfold as ff
from fourfold.checks import check
from fourfold_deep import TorchModule

pytestmark = pytest.mark.deep
RECIPE = Path(__file__).parents[2] / "docs" / "recipes" / "convolution.py"
MLP = {
    "hypothesis": {"use": "torch-mlp", "features": "columns", "dropout": 0.1},
    "agent.learning_element": {"use": "torch-adam", "rate": 0.01},
    "experience": {"passes": 5, "batch": 40},
}


@pytest.mark.parametrize("seed", range(3))
def test_it_learns_classes_and_numbers_of_any_size(seed, tmp_path):
    assert ff.run("classify-table", seed=seed, set=MLP).scores["accuracy"].value > 0.9
    x = np.random.default_rng(seed).uniform(-1, 1, 800)
    (tmp_path / "prices.csv").write_text("x,price\n" + "".join(f"{v},{5e5 + 1e5 * abs(v)}\n" for v in x))
    (score,) = ff.run(
        "regress-table", seed=seed, set=MLP | {"task.train": tmp_path / "prices.csv"}
    ).scores.values()
    assert score.value < 0.25 * score.details["baseline"]


def test_it_leaves_pytorchs_own_settings_alone():
    import torch

    before = torch.get_rng_state(), torch.get_num_threads()
    ff.run("classify-table", set=MLP)
    assert torch.equal(torch.get_rng_state(), before[0]) and torch.get_num_threads() == before[1]


def test_the_manuals_module_works_with_every_command(every_command, corpora, tmp_path, shared):
    scenario = RECIPE.with_suffix(".yaml")
    assert "weight[" in every_command(scenario, {}, {"passes": 2}, [RECIPE])
    assert (tmp_path / "resumed/agent.npz").read_bytes() == (tmp_path / "unbroken/agent.npz").read_bytes()
    with np.load(tmp_path / "resumed/agent.npz", allow_pickle=False) as saved:
        assert saved["hypothesis.weights.3.running_mean"].any()
    agent = ff.open_agent(tmp_path / "resumed", plugins=[RECIPE])
    answers = agent.predict(shared("spoken-digits") / "recordings")
    assert np.mean(np.array(answers, int) == np.arange(600) // 60) > 0.7
    check(RECIPE, scenarios=[scenario])


class WrongShape(TorchModule):
    """Gives one output too many."""

    def module(self, inputs, outputs):
        import torch

        return torch.nn.Linear(inputs, outputs + 1)


def test_a_module_of_the_wrong_shape_is_named():
    scenario = ff.Scenario.load("classify-table", set=MLP)
    with pytest.raises(ff.FourfoldError, match=r"(?s)wrong-shape.*shape \(2, 3\), not \(2, 4\)"):
        ff.run(scenario.replace(hypothesis=WrongShape(features=scenario.hypothesis.features)))
