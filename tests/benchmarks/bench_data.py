"""Tables and text beside scikit-learn and river: python tests/benchmarks/bench_data.py [PART]...

The parts are text, tables, online, scale and labels. Times are CPU seconds, without imports.
"""

import csv
import gzip
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path
from statistics import mean, median

import numpy as np

import fourfold as ff

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
SEEDS = range(5)
TEXTS = {"sms-spam": "tsv", "reuters-r8": "tsv.gz", "senseval-interest": "tsv.gz", "senseval-serve": "tsv.gz"}
TABLES = {"vote": "arff", "breast-cancer": "arff", "mushroom": "arff.gz", "caesarian": "arff"}


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def train(scenario, files, seed=0, **changes):
    """The run and its time, from reading the files to the last score, with no learning curve."""
    measure = "rmse" if scenario == "regress-table" else "accuracy"
    changes |= {"task.train": files[0], "task.test": files[1], f"measures.{measure}.points": 0}
    loaded = ff.Scenario.load(scenario, set=changes)
    run, seconds = timed(lambda: ff.run(loaded, seed=seed, threads=1))
    return run, run.scores[measure].value, seconds


def split(name, suffix):
    return DATA / name / f"train.{suffix}", DATA / name / f"test.{suffix}"


def documents(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [row[-1] for row in rows], [row[0] for row in rows]


def text():
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    def peer(files):
        return (
            make_pipeline(TfidfVectorizer(), LinearSVC())
            .fit(*documents(files[0]))
            .score(*documents(files[1]))
        )

    for name, suffix in TEXTS.items():
        files = split(name, suffix)
        runs = [train("classify-text", files, seed) for seed in SEEDS]
        score, seconds = min((timed(lambda f=files: peer(f)) for _ in range(3)), key=lambda pair: pair[1])
        ours = min(run[2] for run in runs)
        print(f"{name}: {mean(run[1] for run in runs):.4f} in {ours:.3f} s;", end=" ")
        print(f"TF-IDF + LinearSVC {score:.4f} in {seconds:.3f} s; {seconds / ours:.1f}x")


def tables():
    cases = {name: ("classify-table", split(name, suffix)) for name, suffix in TABLES.items()}
    cases["student-performance"] = "regress-table", split("student-performance", "csv")
    cases["adult"] = "classify-table", (DATA / "adult/adult.data.gz", DATA / "adult/adult.test.gz")
    for name, (scenario, files) in cases.items():
        seeds = SEEDS[:1] if name == "adult" else SEEDS
        tree = {
            "hypothesis.estimator": f"DecisionTree{'Regressor' if 'regress' in scenario else 'Classifier'}"
        }
        runs, trees = ([train(scenario, files, seed, **changes) for seed in seeds] for changes in ({}, tree))
        print(f"{name}: {mean(run[1] for run in runs):.4f} in {min(run[2] for run in runs):.2f} s;", end=" ")
        print(f"default tree {mean(run[1] for run in trees):.4f}")


def online():
    """Each document is turned into features, answered, and then learned, one at a time."""
    from river import feature_extraction, naive_bayes

    for name in ("sms-spam", "reuters-r8"):
        files = split(name, TEXTS[name])
        texts, labels = documents(files[0])

        def peer(texts=texts, labels=labels):
            model = feature_extraction.BagOfWords() | naive_bayes.MultinomialNB()
            for document, label in zip(texts, labels, strict=True):
                model.predict_one(document)
                model.learn_one(document, label)

        theirs = len(texts) / timed(peer)[1]
        for batch in (1, 256):
            changes = {"experience.passes": 1, "experience.batch": batch}
            ours = len(texts) / min(train("classify-text", files, **changes)[2] for _ in range(3))
            print(
                f"{name}, batch {batch}: {ours:,.0f} documents/s; river {theirs:,.0f}; {ours / theirs:.1f}x"
            )


def scale():
    files = split("reuters-r8", "tsv.gz")
    with tempfile.TemporaryDirectory() as folder:
        for times in (1, 10):
            larger = [Path(folder, f"{times}-{path.stem}") for path in files]
            for source, copy in zip(files, larger, strict=True):
                copy.write_bytes(gzip.decompress(source.read_bytes()) * times)
            seconds = min(train("classify-text", larger)[2] for _ in range(2))
            tracemalloc.start()
            train("classify-text", larger)
            print(f"R8 x {times}: {seconds:.2f} s, peak {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
            tracemalloc.stop()


def labels():
    files = split("sms-spam", "tsv")
    data = {"task.train": files[0], "task.test": files[1]}

    def needed(generator, seed):
        changes = {"agent.problem_generator": generator, "agent.learning_element.growth": 0}
        scenario = ff.Scenario.load("spam-active", set=data | changes | {"experience.episodes": 4170})
        run = ff.Run(scenario.replace(seed=seed), threads=1)
        for message in run.messages():
            if isinstance(message, ff.Lesson) and run.measure("accuracy").value >= 0.98:
                return run.clock.episodes
        return np.inf

    for generator in ("least-certain", "shuffled"):
        print(f"labels for 98%, {generator}: {median(needed(generator, seed) for seed in SEEDS):.0f}")
    for name, changes in {"self-training": {}, "50 labels alone": {"task.limit": 50}}.items():
        scores = [train("spam-self-training", files, seed, **changes)[1] for seed in range(10)]
        print(f"{name}: {mean(scores):.4f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (text, tables, online, scale, labels)}
    for name in sys.argv[1:] or parts:
        parts[name]()
