"""Recommendation, beside scikit-surprise's SVD, on MovieLens and on ten times as many ratings."""

import tempfile
from pathlib import Path

import pandas as pd
from harness import Race, timed
from threadpoolctl import threadpool_limits

import fourfold as ff
from fourfold_data import fetch


def races():
    ratings = pd.read_csv(fetch("movielens"))
    copies = [ratings.add([10**6 * copy, 10**6 * copy, 0, 0]) for copy in range(10)]  # other users and films
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        for table, repeats in ((ratings, 3), (pd.concat(copies), 1)):
            table.to_csv(file := Path(folder) / "ratings.csv", index=False)
            yield from race(file, len(table), repeats)


def race(file, count, repeats):
    changes = {"task.train": file, "measures.rmse.points": 0, "measures.precision.points": 0}
    ours, run = timed(lambda: ff.run("recommend", set=changes, threads=1), repeats)
    theirs, (fitting, rmse) = timed(lambda: surprise(file), repeats)
    outcome, peer = f"RMSE {run.scores['rmse'].value:.3f} and {rmse:.3f}", "scikit-surprise's SVD"
    yield Race(f"Train on {count:,} ratings, less a fifth", peer, run.train_seconds, fitting, outcome)
    yield Race(f"Read, learn and score {count:,} ratings", peer, ours, theirs, "only ours ranks items too")


def surprise(file):
    from surprise import SVD, Dataset, Reader, accuracy

    table = pd.read_csv(file)
    times = table.groupby("userId")["timestamp"]
    held = times.rank(method="first") - 0.5 >= 0.8 * times.transform("size")
    train = Dataset.load_from_df(
        table[~held].iloc[:, :3], Reader(rating_scale=(0.5, 5))
    ).build_full_trainset()
    seconds, model = timed(lambda: SVD(random_state=0).fit(train), 1)
    return seconds, accuracy.rmse(model.test(table[held].iloc[:, :3].itertuples(index=False)), verbose=False)
