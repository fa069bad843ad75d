"""The lecture's hypotheses: the book's figures, independent oracles, and tables of any kind."""

import itertools
import math
from xml.etree import ElementTree

import numpy as np
import pytest

import fourfold as ff
from fourfold.checks import check
from fourfold.experiments import sweep
from fourfold.teaching.server.session import Session
from fourfold_data import FindS, HalvingQueries, TableAccuracy
from fourfold_learners import (
    ID3,
    AddProducts,
    CandidateElimination,
    CountValues,
    DecisionTree,
    NaiveBayes,
    VersionSpace,
)

SYMBOLIC = ["play-tennis", "play-tennis-bayes", "enjoy-sport", "enjoy-sport-find-s", "enjoy-sport-queries"]


def write(tmp_path, columns, name="table.csv"):
    lines = [columns, *zip(*columns.values(), strict=True)]
    (path := tmp_path / name).write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
    return path


def words(rng, rows, columns, values):
    return {f"a{n}": [f"v{k}" for k in rng.integers(values, size=rows)] for n in range(columns)}


def shown(exhibits, title):
    return next(one for one in exhibits if one.title.startswith(title))


def lesson(scenario, **options):
    return ff.explain(scenario, **options).sections[-1].exhibits


def test_id3_grows_the_books_tree_from_the_books_gains():
    exhibits = lesson("play-tennis")
    gains = {name: float(gain) for name, gain, _ in shown(exhibits, "Information gain at the root").rows}
    assert gains == {"Outlook": 0.247, "Humidity": 0.152, "Wind": 0.048, "Temperature": 0.029}
    assert shown(exhibits, "Information gain where Outlook is Sunny").rows[0][:2] == ("Humidity", "0.971")
    days = list(
        itertools.product(["Sunny", "Overcast", "Rain"], ["Hot"], ["High", "Normal"], ["Weak", "Strong"])
    )
    answers = ff.run("play-tennis").predict(["Outlook,Temperature,Humidity,Wind", *map(",".join, days)])
    bad = ({"Sunny", "High"}, {"Rain", "Strong"})
    assert answers == ["No" if any(pair <= set(day) for pair in bad) else "Yes" for day in days]


def test_id3_cuts_a_number_where_the_book_does(tmp_path):
    train = write(
        tmp_path, {"heat": [40, 48, 60, 72, 80, 90], "play": ["no", "no", "yes", "yes", "yes", "no"]}
    )
    text = shown(ff.run("play-tennis", set={"task.train": train}).exhibits(), "The decision tree").text
    assert text.index("≤ 54") < text.index("≤ 85")


@pytest.mark.parametrize("seed", range(3))
def test_id3_cuts_numbers_as_scikit_learn_does(tmp_path, seed):
    from sklearn.tree import DecisionTreeClassifier

    rng = np.random.default_rng(seed)
    x = rng.integers(60, size=(400, 3))
    y = np.digitize(x @ [1, 2, 0.5] + rng.normal(0, 15, 400), [80, 130])
    train = write(tmp_path, {"p": x[:, 0], "q": x[:, 1], "r": x[:, 2], "class": y})
    run = ff.run(
        "play-tennis", set={"task.train": train, "task.whole": 400, "agent.learning_element.depth": 3}
    )
    theirs = DecisionTreeClassifier(criterion="entropy", max_depth=3).fit(x, y).predict_proba(x)
    assert np.exp(run.hypothesis.predict(run.task.rows(run.hypothesis.features))) == pytest.approx(theirs)


def test_naive_bayes_gives_the_books_probability():
    assert shown(ff.run("play-tennis-bayes").exhibits(), "A new day").rows[-1][1:] == ("0.795", "0.205")


@pytest.mark.parametrize("smoothing", [0.5, 1])
def test_naive_bayes_agrees_with_scikit_learn_and_counts_each_item_once(tmp_path, smoothing):
    from sklearn.naive_bayes import CategoricalNB

    columns = words(np.random.default_rng(0), 60, 6, 3)
    changes = {"task.train": write(tmp_path, columns), "task.whole": 60, "hypothesis.smoothing": smoothing}
    run = ff.run("play-tennis-bayes", set=changes | {"experience": {"passes": 2, "batch": 7}})
    *x, y = np.unique(list(columns.values()), return_inverse=True)[1].reshape(6, -1)
    theirs = CategoricalNB(alpha=smoothing).fit(np.transpose(x), y).predict_proba(np.transpose(x))
    assert np.exp(run.hypothesis.predict(run.task.rows(run.hypothesis.features))) == pytest.approx(theirs)


def test_the_books_version_space():
    assert shown(ff.run("enjoy-sport").exhibits(), "The version space").rows == [
        ("S", "⟨Sunny, Warm, ?, Strong, ?, ?⟩"),
        ("G", "⟨Sunny, ?, ?, ?, ?, ?⟩"),
        ("G", "⟨?, Warm, ?, ?, ?, ?⟩"),
    ]
    third = shown(lesson("enjoy-sport", cycle=3), "The negative example").rows
    assert ("G", "gains", "⟨?, ?, ?, ?, ?, Same⟩") in third and len(third) == 5
    assert ff.run("enjoy-sport-find-s").hypothesis.formula() == "⟨Sunny, Warm, ?, Strong, ?, ?⟩"
    assert shown(lesson("enjoy-sport-find-s", cycle=2), "What Find-S").note.endswith("Humidity = Normal.")


@pytest.mark.parametrize("seed", range(12))
def test_the_boundaries_and_votes_are_those_of_brute_force(tmp_path, seed):
    rng = np.random.default_rng(seed)
    columns = words(rng, 9, 4, 3)
    rows = list(zip(*columns.values(), strict=True))
    labels = [row[:2] == rows[-1][:2] or (seed % 3 == 0 and rng.random() < 0.3) for row in rows]
    changes = {"task.train": write(tmp_path, columns | {"class": labels})}
    changes["agent.learning_element.largest"] = 20 if seed % 2 else 1000  # negative examples must then wait
    space = ff.run("enjoy-sport", set=changes).hypothesis

    def covers(h, x):
        return all(a in ("?", b) for a, b in zip(h, x, strict=True))

    def written(hypotheses):
        return sorted(f"⟨{', '.join(h)}⟩" for h in hypotheses)

    every = itertools.product(*({"?", *cells} for cells in columns.values()))
    fit = [h for h in every if [covers(h, row) for row in rows] == labels]
    general = [h for h in fit if not any(covers(other, h) for other in fit if other != h)]
    assert sorted(map(space.features.notation, space.G)) == written(general) and space.size() == len(fit)
    if fit:
        assert [space.features.notation(space.S)] == written(h for h in fit if all(covers(g, h) for g in fit))
        asked = list(itertools.product(*map(set, columns.values())))
        votes = space.predict(space.features.rows(np.array(asked, [(name, object) for name in columns])))
        assert votes[:, 1] == pytest.approx([np.mean([covers(h, x) for h in fit]) for x in asked])


@pytest.mark.parametrize("seed", range(3))
def test_queries_halve_the_version_space(seed):
    stepper, sizes = ff.Stepper("enjoy-sport-queries", seed=seed), []
    while stepper.finish_cycle(watch=False):
        sizes.append(stepper.run.hypothesis.size())
    sizes = [size for size in sizes if size]
    assert sizes[-1] == 1 and len(sizes) - 1 <= math.log2(sizes[0]) + 2
    assert stepper.run.measure("test_accuracy").value == 1


def test_noise_empties_the_version_space_and_the_run_says_so(tmp_path, capsys):
    train = write(tmp_path, {"sky": ["sun", "rain", "sun"], "go": ["yes", "no", "no"]})
    table = shown(ff.run("enjoy-sport", set={"task.train": train}).exhibits(), "The version space")
    assert ("G", "empty") in table.rows and capsys.readouterr().err.count("No conjunction fits") == 1


def test_a_general_boundary_that_explodes_is_refused(tmp_path):
    rows = [["on"] * 40, *(["off" if n // 2 == pair else "on" for n in range(40)] for pair in range(20))]
    columns = {f"a{n}": cells for n, cells in enumerate(zip(*rows, strict=True))}
    train = write(tmp_path, columns | {"class": ["yes"] + ["no"] * 20})  # G would have 2²⁰ members
    with pytest.raises(ff.InputError, match="more than 1,000 members"):
        ff.run("enjoy-sport", set={"task.train": train})


@pytest.mark.parametrize(
    ("labels", "changes", "outputs"),
    [
        ("+ - -", [], ["-", "+"]),
        ("a b c", [], ["not c", "c"]),
        ("No Yes Yes", ["task.positive=no"], ["Yes", "No"]),
    ],
)
def test_the_concept_is_the_positive_class(tmp_path, labels, changes, outputs):
    train = write(tmp_path, {"sky": ["sun", "rain", "fog"], "go": labels.split()})
    run = ff.run("enjoy-sport", set=[f"task.train={train}", *changes])
    assert run.task.outputs == outputs and run.scores["training_accuracy"].value == 1


def test_a_table_that_is_learned_whole_has_no_test_score():
    assert ff.run("play-tennis").scores["test_accuracy"].n == 0
    held_out = ff.run("play-tennis", set={"task.whole": 0})
    assert held_out.scores["test_accuracy"].n + len(held_out.task.items) == 14


@pytest.fixture
def loans(tmp_path):
    """Numbers, categories and gaps. The concept is a conjunction."""
    rng = np.random.default_rng(0)
    job, income = rng.choice(["<b>&", "clerk", "none"], 300), rng.integers(2, size=300) * 500
    age = np.where(rng.random(300) < 0.2, "", rng.normal(40, 9, 300).round(2).astype(str))
    town = rng.choice(["Ayr", "Bath", ""], 300)
    repaid = np.where((job == "<b>&") & (income > 0), "yes", "no")
    return write(tmp_path, {"job": job, "income": income, "age": age, "town": town, "repaid": repaid})


@pytest.mark.parametrize("scenario", SYMBOLIC)
def test_any_table_is_learned_saved_and_asked(scenario, loans, tmp_path):
    run = ff.run(scenario, set={"task.train": loans}, out=tmp_path / "run")
    assert run.scores["test_accuracy"].value > 0.95
    asked = "job,income,age,town\n<b>&,500,,Mars\nclerk,500,99,Ayr\nnone,,20,"
    assert ff.open_agent(tmp_path / "run").predict(asked) == ["yes", "no", "no"]
    assert "<b>&" not in (tmp_path / "run/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("scenario", [*SYMBOLIC, "study-new-features", "study-forgetting"])
def test_a_resumed_run_is_an_unbroken_one(scenario, loans, tmp_path):
    changes = {"experience": {"passes": None, "batch": 4}, "measures": None}
    changes |= {"task.train": loans} if scenario in SYMBOLIC else {}
    ff.run(scenario, set=changes | {"experience.episodes": 120}, out=tmp_path / "unbroken")
    ff.run(
        scenario,
        set=changes | {"experience.episodes": 8 if "queries" in scenario else 60},
        out=tmp_path / "resumed",
    )
    ff.resume(tmp_path / "resumed", set={"experience.episodes": 120})
    assert (tmp_path / "resumed/agent.npz").read_bytes() == (tmp_path / "unbroken/agent.npz").read_bytes()


@pytest.mark.parametrize("scenario", [*SYMBOLIC, "caesarian-rules", "study-new-features"])
def test_the_page_steps_through_it(scenario):
    session = Session(ff.Scenario.load(scenario))
    session.step(whole_cycle=True)
    pages = [session.inspect(message, None)["html"] for message in session.state()["messages"]]
    assert "<table" in pages[-1] and not session.failure and session.learned()["html"]


@pytest.mark.parametrize(
    "part",
    [
        ID3,
        DecisionTree,
        CountValues,
        NaiveBayes,
        CandidateElimination,
        VersionSpace,
        FindS,
        HalvingQueries,
        TableAccuracy,
        AddProducts,
    ],
)
def test_it_passes_the_checks(part):
    check(part)


def test_a_sweep_leaves_one_out(tmp_path):
    changes = {"task.folds": 14, "sweep.choose": False}
    found = sweep("play-tennis", set=changes, seeds=2, vary={"task.fold": [0, 1]}, out=tmp_path, jobs=1)
    assert [len(setting.finished) for setting in found.settings] == [2, 2]


@pytest.mark.parametrize(
    "hypothesis", [{}, {"use": "sklearn", "estimator": "DecisionTreeClassifier", "features": "columns"}]
)
def test_a_large_tree_is_drawn_in_part(tmp_path, hypothesis):
    changes = {"task.train": write(tmp_path, words(np.random.default_rng(0), 400, 4, 15))}
    changes |= {"hypothesis": hypothesis, "agent.learning_element": "refit"} if hypothesis else {}
    tree = shown(ff.run("play-tennis", set=changes).exhibits(), "The decision tree")
    assert "…" in tree.text and tree.text.count("\n") < 70
    assert float(ElementTree.fromstring(tree.svg).attrib["width"]) < 1500


def test_the_line_through_hours_of_study_is_the_one_that_made_them():
    note = shown(ff.run("hours-studied").exhibits(), "The fitted line").note
    _, _, intercept, _, slope, *_ = note.split()
    assert float(intercept) == pytest.approx(45, abs=2) and float(slope) == pytest.approx(2.5, abs=0.15)
    assert ff.run("hours-studied-letter").predict("hours\n1\n12\n16") == ["F", "C", "B"]


def test_sequential_covering_shows_each_condition_raising_the_share():
    shares = [float(share) for *_, share in shown(lesson("caesarian-rules"), "Rule 1").rows]
    assert shares == sorted(shares) and len(shares) == 4 and shares[0] < 0.1 < 0.5 < shares[-1]


def test_a_rule_for_a_small_group_is_not_called_useless():
    exhibits = ff.run("caesarian-rules").exhibits()
    assert (
        "hardly move" in shown(exhibits, "Against").note and "is higher" in shown(exhibits, "The risk").note
    )
