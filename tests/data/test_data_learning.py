"""What each scenario learns, and what it must not see."""

import json
from itertools import islice

import numpy as np
import pytest

import fourfold as ff
from fourfold_data import ClassificationDataset, Dataset, Examples
from fourfold_data.text import selection

pytestmark = pytest.mark.usefixtures("corpora")
ACCURACY = {
    "classify-table": 0.9, "classify-text": 0.93, "grades-classification": 0.85, "spam": 0.985,
    "topics": 0.97, "spam-bayes": 0.98, "spam-active": 0.98, "spam-self-training": 0.96, "keywords": 0.95,
    "newsreader": 0.95, "caesarian-rules": 0.91,
}  # fmt: skip
RMSE = {"regress-table": 60, "grades-regression": 2.25}


def run(scenario, seed=0, **changes):
    measure = "rmse" if scenario in RMSE else "accuracy"
    changes = {key.replace("__", "."): value for key, value in changes.items()}
    return ff.run(scenario, seed=seed, set={f"measures.{measure}.points": 0} | changes, threads=1)


def value(finished):
    return next(iter(finished.scores.values())).value


def table(finished, title):
    return next(one for one in finished.exhibits() if isinstance(one, ff.Table) and one.title == title)


@pytest.mark.parametrize("scenario", [*ACCURACY, *RMSE])
def test_each_scenario_learns_and_with_shuffled_labels_does_not(scenario):
    score = value(run(scenario))
    noisy, *_ = run(scenario, task__label_noise=1).scores.values()
    if scenario in RMSE:
        assert score < RMSE[scenario] and noisy.value > 0.9 * noisy.details["baseline"]
    else:
        assert score > ACCURACY[scenario] and noisy.low < noisy.details["baseline"] + 0.05


def other_scenarios_with_labels():
    for offer in ff.Scenario.load("spam").registry.scenarios:
        if offer.name not in ACCURACY | RMSE and offer.thing.parent.name != "deep":  # see tests/deep
            scenario = ff.Scenario.load(offer.name)
            if isinstance(scenario.task, Dataset) and scenario.agent.critic.name != "own-cluster":
                yield offer.name


@pytest.mark.slow
def test_with_shuffled_labels_every_other_scenario_falls_to_chance():
    scenarios = list(other_scenarios_with_labels())
    assert {"parsing", "word-senses", "study-pac"} <= set(scenarios)
    for scenario in scenarios:
        check_at_chance(scenario)


def check_at_chance(scenario):
    """Chance is the trivial baseline or, for a concept, the share of its commoner value."""
    loaded = ff.Scenario.load(scenario)
    measures = loaded.measures
    changes = {f"measures.{name}.points": 0 for name in measures}
    changes |= {"task.label_noise": 1, "task.limit": 1000}
    if getattr(loaded.task, "whole", 0):  # or a textbook's small table would hold nothing out
        changes["task.whole"] = 0
    finished = ff.run(scenario, set=changes, threads=1)
    for name, score in finished.scores.items():
        if (
            getattr(measures[name], "inputs", "all") not in ("all", "unseen")
            or getattr(measures[name], "rows", "test") == "training"
            or measures[name].name == "pac-bound"
        ):
            continue  # these are about the examples as labelled, or about no labels
        if measures[name].name in ("auc", "fitted-line"):
            continue  # one shuffle can tilt these by luck, so their own tests take the mean of several
        chance = score.details.get("baseline") or np.bincount(finished.task.test_labels).max() / len(
            finished.task.test_labels
        )
        assert score.value > 0.9 * chance if measures[name].lower_is_better else score.low < chance + 0.05


@pytest.mark.slow
def test_with_shuffled_labels_a_fitted_line_is_no_better_than_the_mean():
    changes = {"task.label_noise": 1, "measures.rmse.points": 0}
    scores = [ff.run("hours-studied", seed=seed, set=changes).scores["rmse"] for seed in range(200)]
    ratio = ff.Score.of_mean([score.value / score.details["baseline"] for score in scores])
    assert ratio.value > 0.98 and ratio.high > 1


@pytest.mark.parametrize("seed", range(1, 6))
def test_self_training_on_shuffled_labels_is_at_chance_on_every_seed(seed):
    (score,) = run("spam-self-training", seed, task__label_noise=1).scores.values()
    assert score.value < score.details["baseline"] + 0.01


@pytest.mark.parametrize("seed", range(3))
def test_the_planted_rule_is_found_and_counted(seed):
    finished = run("caesarian-rules", seed)
    (rule, train, _), _ = table(finished, "Rules").rows
    assert rule == (
        "IF previous vaginal delivery = no AND abnormal ultrasound = yes AND malpresentation = yes"
        " THEN emergency caesarian = yes"
    )
    items, labels = finished.task.items, finished.task.labels
    met = (items["abnormal ultrasound"] == "yes") & (items["malpresentation"] == "yes")
    met &= items["previous vaginal delivery"] == "no"
    assert train.startswith(f"{labels[met].sum()}/{met.sum()} = 0.") and " to " in train
    risk, before = finished.scores["risk"], finished.before["risk"]
    assert risk.low > 3 * before.high and before.value == risk.details["baseline"]


def test_self_training_beats_its_hundred_labels():
    for seed in range(3):
        assert (
            value(run("spam-self-training", seed))
            > value(run("spam-self-training", seed, task__limit=100)) + 0.02
        )


def test_self_training_sees_only_a_hundred_labels():
    assert np.count_nonzero(run("spam-self-training").agent.critic.labels >= 0) == 100


@pytest.fixture
def sms(shared, tmp_path):
    """Self-train on the SMS messages with labels of the test's own making."""
    lines = shared("sms-spam/train.tsv").read_text(encoding="utf-8").splitlines()
    truth, texts = zip(*(line.split("\t", 1) for line in lines), strict=True)

    def train(labels, seed=0):
        file = tmp_path / "relabelled.tsv"
        file.write_text("".join(map("{}\t{}\n".format, labels, texts)), encoding="utf-8")
        return run("spam-self-training", seed, task__train=file, task__test=shared("sms-spam/test.tsv"))

    return train, truth, texts


def test_the_labels_that_self_training_hides_change_nothing(sms):
    train, truth, texts = sms
    first = train(truth)
    shown, other = set(first.task.items[:100]), {"ham": "spam", "spam": "ham"}
    second = train(
        label if text.strip() in shown else other[label] for label, text in zip(truth, texts, strict=True)
    )
    assert np.array_equal(first.hypothesis.fitted.feature_count_, second.hypothesis.fitted.feature_count_)


def test_the_bias_is_the_mean_grade_and_the_last_grade_tells_most():
    finished = run("grades-regression")
    weights = dict(zip(finished.hypothesis.features.names, finished.hypothesis.parameters(), strict=True))
    assert weights.pop("(bias)") == pytest.approx(finished.task.labels.mean(), abs=0.2)
    assert weights.pop("G2") > 3 and max(map(abs, weights.values())) < 1.2
    assert weights["sex = F"] == pytest.approx(-weights["sex = M"])


def test_chosen_labels_beat_three_times_as_many_random_ones():
    random = {"agent__problem_generator": "shuffled", "experience__episodes": 600, "experience__batch": 600}
    chosen = [value(run("spam-active", seed, experience__episodes=200)) for seed in range(3)]
    assert np.mean(chosen) > 0.98 > np.mean([value(run("spam-active", seed, **random)) for seed in range(3)])


def test_selected_terms_beat_random_ones():
    finished = run("keywords", measures__accuracy__sizes=[30, 300])
    for _, *selected, random in table(finished, "Accuracy against the number of terms").rows:
        assert min(selected) > random + 0.1


def test_term_scores_agree_with_the_libraries():
    from scipy.stats import chi2_contingency
    from sklearn.metrics import mutual_info_score

    having, sizes = np.array([[5.0, 1, 9]]), np.array([10.0, 20, 12])
    cells = np.vstack([having, sizes - having])
    assert selection.chi_squared(having, sizes) == pytest.approx(chi2_contingency(cells).statistic)
    bits = mutual_info_score(None, None, contingency=cells.astype(int)) / np.log(2)
    assert selection.information_gain(having, sizes) == pytest.approx(bits)


def test_the_newsreader_stumbles_and_recovers():
    for phase in np.array_split(np.array(run("newsreader").agent.critic.right), 3)[1:]:
        assert phase[:20].mean() < 0.8 and phase[-500:].mean() > 0.93


def test_naive_bayes_shows_each_words_evidence():
    finished = run("spam-bayes")
    word, evidence, _ = table(finished, "Evidence for 'spam'").rows[0]
    ham, spam = finished.hypothesis.fitted.feature_log_prob_[
        :, finished.hypothesis.features.names.index(word)
    ]
    assert evidence == pytest.approx(spam - ham) and evidence > 4


def test_test_labels_change_nothing_that_is_learned(shared, tmp_path):
    train, test, swapped = shared("sms-spam/train.tsv"), shared("sms-spam/test.tsv"), tmp_path / "test.tsv"
    swapped.write_bytes(test.read_bytes().replace(b"ham\t", b"x\t").replace(b"spam\t", b"ham\t"))
    first, second = (run("keywords", task__train=train, task__test=file) for file in (test, swapped))
    assert np.array_equal(first.hypothesis.weights, second.hypothesis.weights) and value(second) < 0.1
    with pytest.raises(AttributeError):
        _ = first.agent.performance_element.task.labels
    with pytest.raises(AttributeError):
        first.agent.critic.context.task.test_rows(first.hypothesis.features)


def test_folds_and_validation_use_only_training_data():
    def task(**changes):
        return run("spam", experience__episodes=0, **changes).task

    whole, folds = task(), [task(task__folds=3, task__fold=fold) for fold in range(3)]
    assert not set(whole.items) & set(whole.test_items)  # the corpus repeats many messages
    assert sorted(item for fold in folds for item in fold.test_items) == sorted(whole.items)
    held = task(task__validation=0.2, task__limit=100)
    assert set(held.test_items) <= set(whole.items) - set(held.items) and held.size == 100


@pytest.mark.parametrize(
    ("scenario", "train", "test"),
    [
        ("classify-table", "vote/train.arff", "vote/test.arff"),
        ("caesarian-rules", "vote/train.arff", "vote/test.arff"),
        ("classify-text", "sms-spam/train.tsv", "sms-spam/test.tsv"),
        ("grades-regression", "student-performance/train.csv", "student-performance/test.csv"),
    ],
)
def test_a_saved_agent_gives_the_same_answers(cli, shared, scenario, train, test):
    changes = {"task.train": shared(train), "task.test": shared(test), "task.score_seen": True}  # every row
    done = ff.run(scenario, set=changes, out="run")
    rows = done.task.test_rows(done.hypothesis.features)
    expected = [
        done.task.spell(answer) for answer in done.agent.performance_element.answers(rows, done.hypothesis)
    ]
    assert cli("predict", "run", shared(test)).out.splitlines() == expected
    assert value(done) < 2.25 if scenario in RMSE else value(done) > 0.93


def test_questions_are_lines_or_a_table(tmp_path):
    agent, file = run("spam"), tmp_path / "new.csv"
    prize, lunch = "Claim your £500 prize, txt WIN now", "ok, see you at lunch"
    assert agent.predict(f"{prize}\n\n{lunch}\n") == ["spam", "", "ham"]
    assert agent.predict(f"text me later, ok\n{lunch}") == ["ham", "ham"]
    for content in (
        f'id,Text\n1,"{prize}"\n2,"{lunch}"\n',
        f'text\n"{prize}"\n"{lunch}"\n',
        f'"{prize}"\n"{lunch}"\n',
    ):
        file.write_text(content, encoding="utf-8")
        assert agent.predict(file) == ["spam", "ham"]


@pytest.mark.parametrize("scenario", ["spam", "spam-self-training", "newsreader"])
def test_resuming_changes_nothing(scenario):
    loaded = ff.Scenario.load(scenario, set={"task.limit": 600})
    whole, first = ff.Run(loaded).train(), ff.Run(loaded)
    list(islice(first.messages(), 8))
    resumed = ff.Run(loaded, checkpoint=first.checkpoint()).train()
    rows = whole.task.rows(whole.hypothesis.features)
    assert np.array_equal(whole.hypothesis.predict(rows), resumed.hypothesis.predict(rows))


def test_no_human_answer_is_lost_or_asked_for_twice(cli, tmp_path):
    settings = ["--set", "agent.critic=human", "--set", "experience.episodes=10", "--out", "run"]
    assert "3 answers are kept" in cli("run", "spam-active", *settings, stdin="h\nwhat\nSPAM\n?\n!\n").err
    assert cli("resume", "run", stdin="h\n" * 7).status == 0
    lines = (tmp_path / "run" / "answers.jsonl").read_text(encoding="utf-8").splitlines()
    assert [json.loads(line)["label"] for line in lines] == ["ham", "spam", None] + ["ham"] * 7


def test_an_authors_own_dataset():
    class Parity(ClassificationDataset):
        """Whether a number is odd."""

        def shipped(self):
            return Examples(range(100), ["even", "odd"] * 50), None

    class LastBit(ff.Features):
        """Its last bit."""

        names = ("bias", "bit")

        def extract(self, number):
            return [1, number & 1]

    changes = {"task": "parity", "hypothesis.features": "last-bit"}
    assert value(ff.run("classify-text", set=changes, plugins=[Parity, LastBit])) == 1
