"""Each shipped study shows what its paragraph in the docs says."""

import numpy as np
import pytest

import fourfold as ff
from fourfold.experiments import sweep


@pytest.fixture
def study(tmp_path):
    def run(name, **options):
        return sweep(f"study-{name}", out=tmp_path, jobs=1, **options)

    return run


def means(found, measure):
    return {row[1]: row[2] for row in found.score_table().rows if row[0] == measure}


def test_find_s_keeps_the_pac_promise(study):
    curves = [trial.curve() for trial in study("pac", seeds=20).settings[0].trials]
    accuracy, bound = (np.array([curve[name] for curve in curves]) for name in ("accuracy", "pac_bound"))
    assert bound[0, -1] == pytest.approx(1 - (10 * np.log(3) + np.log(20)) / 200, abs=1e-6)
    assert not (accuracy < bound).any() and accuracy[:, 0].max() == 0.75 and accuracy[:, -1].min() == 1


def test_a_conjunction_answers_questions(tmp_path):
    ff.run("study-pac", out=tmp_path)
    agent = ff.open_agent(tmp_path)
    assert agent.predict("1100000000\n1,0,1,1,1,1,1,1,1,1") == ["true", "false"]
    with pytest.raises(ff.InputError, match="line 1"):
        agent.predict("12")


def test_deep_trees_overfit(study):
    found = study("overfitting", seeds=2)
    unseen, training = means(found, "unseen"), means(found, "training")
    assert list(training.values()) == sorted(training.values())
    assert unseen["max_depth=3"] > max(unseen["max_depth=1"], unseen["max_depth=12"]) + 0.1


def test_lms_descends_and_diverges(study):
    found = study("error-surface", seeds=2)
    error = means(found, "error")
    assert error["rate=0.1"] < 0.4 < error["rate=0.01"]
    assert {trial.status for trial in found.settings[-1].trials} == {"diverged"}
    surface = next(plot.series for plot in found.exhibits if plot.title == "Error surface: rate=0.1")
    for point in (surface["weights"], surface["least error"]):
        assert (point.x[-1], point.y[-1]) == pytest.approx((2, 3), abs=0.3)


def test_each_bias_suits_its_own_concept(study):
    unseen = means(study("inductive-bias", seeds=3), "unseen")
    assert unseen["conjunction of 2, Find-S"] == 1 and unseen["majority of 9, Find-S"] < 0.55
    assert unseen["majority of 9, perceptron"] > 0.9 > unseen["majority of 9, perceptron on pairs"]
    assert unseen["parity of 2, perceptron on pairs"] > 0.9 > 0.55 > unseen["parity of 2, perceptron"]


def test_black_swans_are_all_missed(study):
    found = study("black-swan", seeds=3)
    assert means(found, "all_inputs")[found.name] > 0.99 and means(found, "black_swans")[found.name] == 0


def test_there_is_no_free_lunch(study):
    found = study("no-free-lunch", seeds=20)
    assert list(means(found, "unseen").values()) == pytest.approx([0.5] * 3, abs=0.06)
    assert means(found, "training")["perceptron on pairs"] > 0.99


def test_added_products_solve_exclusive_or(study):
    unseen = means(study("new-features", seeds=3), "unseen")
    assert unseen["fixed features"] < 0.55 and unseen["adds products"] > 0.98


def test_products_of_products_solve_parity_of_three():
    changes = {
        "task.variables": 5,
        "task.relevant": 3,
        "measures.unseen.inputs": "all",
        "experience.passes": 200,
    }
    assert ff.run("study-new-features", set=changes).scores["unseen"].value > 0.9


@pytest.mark.parametrize("seed", range(2))
def test_a_network_forgets_unless_it_rehearses(seed):
    def scores(memory):
        changes = {f"measures.{name}.points": 0 for name in ("accuracy", "first_task")}
        return ff.run(
            "study-forgetting", seed=seed, set=changes | {"agent.problem_generator.memory": memory}
        ).scores

    forgot, rehearsed = scores(0), scores(100)
    assert forgot["accuracy"].value < 0.3 and rehearsed["accuracy"].value > 0.85
    assert forgot["first_task"].value < 0.3 and rehearsed["first_task"].value > 0.7


def test_exploration_is_worth_much(study):
    value = means(study("problem-generator", seeds=4), "value")
    assert value["much"] > 0.73 and value["none"] < 0.5


@pytest.mark.slow
def test_averaging_bears_label_noise_better(study, shared):
    shared("sms-spam")
    accuracy = means(study("label-noise"), "accuracy")
    averaged, last = ([v for label, v in accuracy.items() if kind in label] for kind in ("averaged", "last"))
    assert averaged == sorted(averaged, reverse=True) and np.mean(averaged[1:]) > np.mean(last[1:]) + 0.01


@pytest.mark.slow
def test_prior_knowledge_is_a_head_start(study):
    curves = [
        [trial.curve()["vs_material"] for trial in one.trials] for one in study("prior-knowledge").settings
    ]
    zero, material = (np.mean(found, axis=0) for found in curves)
    assert zero[0] < 0.05 and material[0] > 0.45 and abs(zero[-1] - material[-1]) < 0.1


@pytest.mark.slow
def test_the_critic_matters(study):
    score = means(study("critic", seeds=5), "vs_material")
    assert score["no critic"] < 0.05 < 0.35 < score["next board"] < score["TD(0.7)"]


def test_a_learning_agent_overcomes_its_designers_wrong_beliefs(study):
    earned = means(study("agent-programs", seeds=1), "return")
    order = ["simple reflex", "utility-based, wrong beliefs", "model-based", "goal-based", "learning"]
    assert sorted(earned, key=earned.get) == order
