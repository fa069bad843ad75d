"""An agent is scored on items that it has not trained on, or else the user is told."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import fourfold as ff
from fourfold.runs.archive import load_archive, save_archive
from fourfold_data import ClassificationDataset, ClassifyText, Examples, as_items
from fourfold_data.splits.fingerprints import fingerprints

ROWS = 400
NEAREST = {"hypothesis.estimator": "KNeighborsClassifier", "hypothesis.params": {"n_neighbors": 1}}


def words(rng):
    return [f"w{number}" for number in rng.integers(3000, size=6)]


def tree(rng):
    first, *rest = (f"({rng.choice(['NN', 'VB'])} {word})" for word in words(rng))
    return f"( (S {first} (VP {' '.join(rest)})))"


# A header, and a line with a coin's toss for its label: only memory can beat chance.
KINDS = {
    "classify-table": (
        "a,b,y\n",
        lambda rng: f"{rng.normal():.5f},{rng.normal():.5f},{rng.choice(['p', 'q'])}",
    ),
    "regress-table": ("a,b,y\n", lambda rng: ",".join(f"{x:.5f}" for x in rng.normal(size=3))),
    "classify-text": ("text,label\n", lambda rng: f"{' '.join(words(rng))},{rng.choice(['p', 'q'])}"),
    "word-senses": ("", lambda rng: f"{rng.choice(['p', 'q'])}\t0\tbank {' '.join(words(rng))}"),
    "pos-tagging": ("", tree),
    "parsing": ("", tree),
}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lines_of(scenario, count=ROWS, seed=0):
    rng = np.random.default_rng(seed)
    return [KINDS[scenario][1](rng) for _ in range(count)]


def write(name, scenario, lines):
    Path(name).write_text(KINDS[scenario][0] + "\n".join(lines) + "\n", encoding="utf-8")
    return name


def train(scenario, file, out=None, seed=0, **changes):
    changes = {key.replace("__", "."): value for key, value in changes.items()}
    changes |= NEAREST if scenario == "classify-table" else {}
    return ff.run(scenario, seed=seed, set={"task.train": file} | changes, out=out, threads=1)


def opened(folder, **changes):
    return ff.open_agent(folder, set={k.replace("__", "."): v for k, v in changes.items()}, with_data=True)


def described(task, items):
    return {task.describe(item) for item in items}


def as_released(folder):
    """Take out of a run folder all that release 0.1.0 did not write."""
    scenario = Path(folder, "scenario.yaml")
    lines = scenario.read_text("utf-8").splitlines(keepends=True)
    scenario.write_text(
        "".join(x for x in lines if "group_copies" not in x and "score_seen" not in x), "utf-8"
    )
    state = load_archive(Path(folder, "agent.npz"))
    del state["history"]
    save_archive(Path(folder, "agent.npz"), state)


@pytest.mark.parametrize("scenario", KINDS)
def test_no_change_of_seed_split_or_file_brings_training_items_into_the_test(scenario, capsys):
    lines = lines_of(scenario, 120)
    run = train(scenario, write("data", scenario, lines), "run", experience__passes=1)
    trained = described(run.task, run.task.items)
    assert opened("run").evaluate() == run.scores and "training item" not in capsys.readouterr().err
    for changes in (
        {"seed": 1},
        {"task__test_fraction": 0.5},
        {"task__train": write("sorted", scenario, sorted(lines))},
    ):
        task = opened("run", **changes).task
        assert len(task.test_items) and not trained & described(task, task.test_items)
        assert "are training items too" in capsys.readouterr().err
    with pytest.raises(ff.InputError, match="trained on all"):
        opened("run", task__folds=5)


@pytest.mark.parametrize("scenario", KINDS)
def test_a_new_test_file_needs_no_training_file_and_loses_its_training_items(scenario):
    lines = lines_of(scenario, 120)
    write("new", scenario, lines_of(scenario, 30, seed=1) + lines[:50])
    run = train(scenario, write("data", scenario, lines), "run", task__test="new", experience__passes=1)
    assert len(run.task.test_items) == 30
    Path("data").unlink()
    for name, score in opened("run").evaluate().items():
        assert (score.value, score.n) == (run.scores[name].value, run.scores[name].n)
        assert scenario in ("pos-tagging", "parsing") or score.details == run.scores[name].details


def test_evaluate_says_what_it_leaves_out_and_can_be_told_not_to(cli):
    train("classify-table", write("data.csv", "classify-table", lines_of("classify-table")), "run")
    honest = cli("evaluate", "run", "--set", "seed=1", "--json")
    whole = cli("evaluate", "run", "--set", "seed=1", "--set", "task.score_seen=true", "--json")
    assert json.loads(honest.out)["measures"]["accuracy"]["low"] < 0.5 and "training items too" in honest.err
    assert (
        json.loads(whole.out)["measures"]["accuracy"]["value"] > 0.75 and "equal a training item" in whole.err
    )
    Path("data.csv").unlink()
    gone = cli("evaluate", "run")
    assert gone.status == 2 and "data.csv" in gone.err


@pytest.mark.parametrize("released", [False, True])
def test_a_chain_of_runs_remembers_every_link(released):
    file, trained = write("data.csv", "classify-text", lines_of("classify-text")), set()
    for link in range(3):
        old = released and link < 2
        start = {"start_from": f"run{link - 1}"} if link else {}
        run = train(
            "classify-text", file, f"run{link}", link, task__limit=100, task__group_copies=not old, **start
        )
        trained |= set(run.task.items)
        if old:
            as_released(f"run{link}")
    assert not trained & set(run.task.test_items) and run.scores["accuracy"].low < 0.5
    assert not trained & set(opened("run2", seed=7).task.test_items)
    longer = ff.resume("run2", set={"experience.passes": 50})
    assert list(longer.task.test_items) == list(run.task.test_items)


def test_the_training_file_as_test_file_says_so_and_a_copy_of_it_is_refused(capsys):
    file = write("data.csv", "classify-table", lines_of("classify-table"))
    run = train("classify-table", file, "run", task__test=file)
    assert "task.test is the training file" in capsys.readouterr().err
    assert run.scores["accuracy"].value == 1 and "is the training file" in Path("run/report.html").read_text(
        "utf-8"
    )
    with pytest.raises(ff.InputError, match="trained on all 400"):
        train("classify-table", file, task__test=shutil.copy(file, "copy.csv"))


@pytest.mark.parametrize("split", [{}, {"task__validation": 0.3}, {"task__folds": 3, "task__fold": 1}])
@pytest.mark.parametrize("scenario", ["classify-table", "classify-text"])
def test_copies_stay_on_one_side(scenario, split):
    lines = lines_of(scenario)
    marks = ("", "", "") if scenario == "classify-table" else ("", "!", " .")
    run = train(
        scenario,
        write("data.csv", scenario, [x.replace(",", f"{m},") for m in marks for x in lines]),
        **split,
    )
    assert run.scores["accuracy"].value < 0.65 and len(run.task.test_items) % 3 == 0
    score = run.scores["accuracy"]
    assert score.low == ff.Score.of_fraction(score.value, score.n // 3).low  # copies add no evidence


def test_copied_rows_of_categories_are_not_taken_for_chance():
    rows = np.random.default_rng(0).choice(["u", "v"], (300, 11)).tolist()
    Path("data.csv").write_text("\n".join(map(",".join, ["abcdefghijy", *rows * 3])), "utf-8")
    assert train("classify-table", "data.csv").scores["accuracy"].value < 0.65


def test_rows_that_are_equal_by_chance_are_told_apart_by_counting(capsys):
    def xor(name, seed, order=list):
        pairs = np.random.default_rng(seed).integers(2, size=(ROWS, 2))
        return write(name, "classify-table", order(f"{a},{b},{'pq'[a ^ b]}" for a, b in pairs))

    run = train("classify-table", xor("data.csv", 0), "run")
    assert (run.scores["accuracy"].value, run.scores["accuracy"].n) == (1, 100)
    assert "can be chance" in capsys.readouterr().err
    assert len(opened("run", seed=1).task.test_items) < 50
    assert len(opened("run", task__test=xor("sorted.csv", 0, sorted)).task.test_items) == 100
    assert len(train("classify-table", "data.csv", task__test=xor("new.csv", 1)).task.test_items) == ROWS


def test_a_released_run_keeps_its_own_split_and_is_scored_on_no_other_training_item():
    lines = lines_of("classify-table", 200)
    file = write("data.csv", "classify-table", lines + lines[:100])
    run = train("classify-table", file, "run", task__group_copies=False)
    as_released("run")
    assert opened("run").evaluate() == run.scores == ff.run("run/scenario.yaml").scores
    assert run.scores["accuracy"].n == 75
    for changes in ({"seed": 1}, {"task__test": shutil.copy(file, "copy.csv")}):
        task = opened("run", **changes).task
        assert not described(task, run.task.items) & described(task, task.test_items)
    write(file, "classify-table", sorted(lines))
    with pytest.raises(ff.InputError, match="changed or gone"):
        opened("run")
    assert opened("run", task__train="copy.csv").evaluate() == run.scores


class Point:
    def __init__(self, x):
        self.x, self.itself = {"x": x}, self


class Points(ClassificationDataset):
    """Objects of a plugin's own, each twice."""

    def shipped(self):
        return Examples((Point(x // 2) for x in range(200)), ["p", "q"] * 100), None


class Position(ff.Features):
    """Where a point is."""

    names = ("x",)

    def extract(self, point):
        return [point.x["x"]]


def test_a_plugins_own_objects_are_known_again():
    plugins, changes = [Points, Position], {"task": "points", "hypothesis.features": "position"}
    run = ff.run("classify-text", set=changes, plugins=plugins, out="run")
    other = ff.open_agent("run", set={"seed": 1}, plugins=plugins, with_data=True)
    for tested in (run.task.test_items, other.task.test_items):
        assert len(tested) and not {p.x["x"] for p in run.task.items} & {p.x["x"] for p in tested}


def test_fingerprints_are_those_that_saved_agents_hold():
    row = np.array([(1.5, "red")], [("size", float), ("colour", "U3")])
    reordered = np.array([("red", 1.5)], [("colour", object), ("size", float)])
    assert fingerprints(row).tolist() == fingerprints(reordered).tolist() == [10300374123514648152]
    assert (
        ClassifyText().fingerprints(as_items(["Hello,  World!", "hello world"])).tolist()
        == [5318125925476369453] * 2
    )
    assert fingerprints(as_items([("Dogs", "bark")])).tolist() == [16301990568994187232]
