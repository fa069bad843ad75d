"""Recommendation, on generated ratings with two tastes and on MovieLens."""

import numpy as np
import pandas as pd
import pytest

import fourfold as ff
from fourfold_data.recommendation.matrix_factorisation import estimate, factorise, main_tastes

QUICK = {"measures.rmse.points": 0, "measures.precision.points": 0}


def ratings(seed=0, users=80, items=60):
    """Even users like even items, and odd users odd ones."""
    rng = np.random.default_rng(seed)
    user, item = np.nonzero(rng.random((users, items)) < 0.5)
    stars = np.where(user % 2 == item % 2, 4, 1) + rng.integers(2, size=len(user))
    time = rng.permutation(len(user)) * 7
    return pd.DataFrame({"user": user + 1, "item": item + 101, "rating": stars, "time": time})


@pytest.fixture
def run(tmp_path):
    def call(table, seed=0, header=True, out=None, **changes):
        table.to_csv(tmp_path / "ratings.csv", index=False, header=header)
        changes = {key.replace("__", "."): value for key, value in changes.items()}
        changes |= {"task.train": tmp_path / "ratings.csv"}
        return ff.run("recommend", seed=seed, set=QUICK | changes, out=out)

    return call


def test_the_rule_steps_down_the_gradient(numerical_gradient):
    weights = np.random.default_rng(0).normal(size=10)
    p, q = weights[:5], weights[5:]
    gradient = numerical_gradient(lambda: ((2 - estimate(p, q)) ** 2 + 0.1 * weights @ weights) / 2, weights)
    expected = weights - 0.01 * gradient
    factorise(p, q, 2.0, 0.01, 0.1)
    assert np.allclose(weights, expected)


def test_the_tastes_are_the_leading_singular_vectors():
    liked = (
        ratings().assign(liked=lambda t: t["rating"] > 3).pivot(index="user", columns="item", values="liked")
    )
    liked = liked.astype(float).fillna(0).to_numpy()
    found, best = (
        main_tastes(liked, np.random.default_rng(0).normal(size=(60, 2))),
        np.linalg.svd(liked)[2][:2],
    )
    assert np.allclose(found @ found.T, best.T @ best, atol=1e-4)


@pytest.mark.parametrize(("seed", "scale", "batch"), [(0, 1, "all"), (1, 20, "all"), (2, 0.01, 300)])
def test_it_learns_on_any_scale_and_with_shuffled_labels_does_not(run, seed, scale, batch):
    table = ratings(seed).assign(rating=lambda t: t["rating"] * scale)
    scores, noisy = (run(table, seed, experience__batch=batch, task__label_noise=n).scores for n in (0, 1))
    assert scores["rmse"].value < 0.6 * scale and scores["rmse"].details["baseline"] > 1.5 * scale
    assert scores["precision"].low > scores["precision"].details["baseline"] + 0.02  # 0.17 is the most
    assert noisy["rmse"].value > noisy["rmse"].details["baseline"]
    assert noisy["precision"].low < noisy["precision"].details["baseline"]


@pytest.mark.parametrize("more", [{}, {"task__validation": 0.2}])
def test_each_users_latest_ratings_are_held_out(run, more):
    task = run(ratings(), **more).task
    train, test = (pd.DataFrame(items).groupby("user")["time"] for items in (task.items, task.test_items))
    assert (train.max() < test.min()).all() and task.test_sampling == "fixed"
    assert len(task.test_items) / len(ratings()) == pytest.approx(0.16 if more else 0.2, abs=0.01)


def test_without_times_the_seed_chooses(run):
    first, second = (run(ratings().drop(columns="time"), seed).task for seed in (0, 1))
    assert first.test_sampling == "resplit" and set(first.test_items.tolist()) != set(
        second.test_items.tolist()
    )


def test_the_columns_are_found_by_name_or_place_or_option(run):
    table = ratings()
    renamed = table.set_axis(["Customer ID", "product_id", "Stars", "rated at"], axis=1).iloc[:, ::-1]
    odd = table.set_axis(list("abcd"), axis=1).iloc[:, ::-1]
    others = [
        run(renamed),
        run(table, header=False),
        run(table.reset_index()),
        run(odd, task__user="a", task__item="b", task__target="c", task__time="d"),
    ]
    assert [one.scores["rmse"].n for one in others] == [run(table).scores["rmse"].n] * 4
    assert all(one.scores["rmse"].value < 0.6 and one.task.test_sampling == "fixed" for one in others)
    with pytest.raises(ff.InputError, match="a column each of users, items and ratings"):
        run(table[["user", "item"]])


def test_long_numbers_are_different_users(run):
    table = ratings(users=200).assign(user=lambda t: t["user"] + 10**18)
    assert len(run(table).hypothesis.features.users) == 201


def test_predict_lists_unrated_titles_and_copes_with_a_stranger(run, cli, tmp_path):
    (tmp_path / "titles.csv").write_text(
        "id,name\n" + "".join(f'{n},"No. {n}, II"\n' for n in range(101, 161))
    )
    finished = run(ratings(), out=tmp_path / "run", task__titles=tmp_path / "titles.csv")
    trained = pd.DataFrame(finished.task.items)
    for file in ("ratings.csv", "titles.csv"):
        (tmp_path / file).unlink()
    (tmp_path / "users.txt").write_text("1\n\nnobody\n")
    status, out, err = cli("predict", "run", "users.txt")
    known, blank, stranger = ([title[4:7] for title in line.split(" | ")] for line in out.splitlines())
    assert status == 0 and "'nobody'" in err and blank == [""] and out.startswith("No. ")
    assert len(known) == 10 and all(int(item) % 2 for item in known[:8])
    assert not set(known) & set(trained[trained["user"] == "1"]["item"])
    counts = trained["item"].value_counts()
    assert list(counts[stranger]) == list(counts[:10])
    assert finished.predict([1, "nobody"]) == finished.predict("User\n1\nnobody") == out.splitlines()[::2]
    high, low, new = map(float, finished.predict("user,item\n1,101\n1,102\nnobody,nothing\n"))
    assert high > 3.5 > new > 2.5 > low and finished.predict([(1, 101)]) == [f"{high:.10g}"]


def test_a_rate_that_is_too_high_stops_the_run(run):
    with pytest.raises(ff.Diverged, match=r"rate=0\.5"):
        run(ratings(), agent__learning_element__rate=5)


def test_movielens_reaches_its_scores(corpora):
    finished = ff.run("recommend", set=QUICK)
    assert finished.scores["rmse"].value < 0.895 and finished.scores["precision"].value > 0.075
    assert finished.predict("nobody")[0].startswith("Forrest Gump (1994) | ")
