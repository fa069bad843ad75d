"""Text, tables and the learners, beside scikit-learn, river and pandas."""

import gzip
import json
import tempfile
import warnings
from functools import partial
from pathlib import Path

import numpy as np
from harness import Race, fourfold, python, timed
from threadpoolctl import threadpool_limits

import fourfold as ff
import fourfold_learners as learners
from fourfold_data import ClassifyTable, Columns, fetch

ADULT = Path(__file__).resolve().parents[3] / "shared" / "data" / "adult"
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
CLASSES, ENTRIES, BATCH, PASSES = 20, 30, 500, 3

# The peers' scripts. Like `fourfold run`, they save the model; unlike it, they draw no report.
TEXT_RUN = """
import sys, joblib
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
def read(path):
    labels, texts = zip(*(line.split("\\t", 1) for line in open(path, encoding="utf-8")))
    return texts, labels
model = make_pipeline(TfidfVectorizer(), LinearSVC()).fit(*read(sys.argv[1]))
print(model.score(*read(sys.argv[2])))
joblib.dump(model, sys.argv[3])
"""
TEXT_PREDICT = """
import sys, joblib
texts = [line.split("\\t", 1)[1] for line in open(sys.argv[2], encoding="utf-8")]
print("\\n".join(joblib.load(sys.argv[1]).predict(texts)))
"""
TABLE_RUN = """
import sys, joblib, pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
train, test = (pd.read_csv(path) for path in sys.argv[1:3])
one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
words = make_column_selector(dtype_exclude="number")
columns = make_column_transformer((one_hot, words), remainder="passthrough")
model = make_pipeline(columns, RandomForestClassifier(random_state=0))
model.fit(train.iloc[:, :-1], train.iloc[:, -1])
print(model.score(test.iloc[:, :-1], test.iloc[:, -1]))
joblib.dump(model, sys.argv[3])
"""
TABLE_PREDICT = """
import sys, joblib, pandas as pd
print("\\n".join(joblib.load(sys.argv[1]).predict(pd.read_csv(sys.argv[2]).iloc[:, :-1])))
"""


def races():
    with (
        tempfile.TemporaryDirectory() as name,
        threadpool_limits(1),
        warnings.catch_warnings(action="ignore"),
    ):
        folder = Path(name)
        corpora = text_files(folder)
        for corpus, files in corpora.items():
            yield in_python(corpus, files)
            yield from commands(
                corpus, "classify-text", files, (TEXT_RUN, TEXT_PREDICT), "TF-IDF + LinearSVC"
            )
        for corpus in ("SMS spam", "Reuters R8"):
            yield from online(corpus, corpora[corpus][0])
            yield from one_at_a_time(corpus, corpora[corpus][0])
        if ADULT.exists():
            files = adult_files(folder)
            yield from commands("Adult", "classify-table", files, (TABLE_RUN, TABLE_PREDICT), "random forest")
            yield from reading(files[0])
        yield from learning(20_000, 2**14)


def text_files(folder):
    """A training file and a test file for each corpus."""
    sms = fetch("sms-spam").read_bytes().splitlines(keepends=True)
    r8 = [fetch("reuters-r8", f"r8-{part}-all-terms.txt").read_bytes() for part in ("train", "test")]
    contents = {
        "SMS spam": [b"".join(sms[: len(sms) * 3 // 4]), b"".join(sms[len(sms) * 3 // 4 :])],
        "Reuters R8": r8,
        "ten times R8": [10 * part for part in r8],
    }
    return {corpus: saved(folder, corpus, parts, ".tsv") for corpus, parts in contents.items()}


def adult_files(folder):
    parts = [gzip.decompress((ADULT / f"adult.{part}.gz").read_bytes()) for part in ("data", "test")]
    return saved(folder, "adult", [part.replace(b".\n", b"\n") for part in parts], ".csv")


def saved(folder, name, contents, suffix):
    files = [folder / f"{name} {part}{suffix}" for part in ("train", "test")]
    for file, content in zip(files, contents, strict=True):
        file.write_bytes(content)
    return files


def documents(path):
    labels, texts = zip(
        *(line.split("\t", 1) for line in path.read_text("utf-8").split("\n") if line), strict=True
    )
    return texts, labels


def train(files, **changes):
    changes |= {"task.train": files[0], "task.test": files[1], "measures.accuracy.points": 0}
    changes |= {"task.score_seen": True}  # as the peer does
    return ff.run("classify-text", set=changes, threads=1).scores["accuracy"].value


def in_python(corpus, files):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    def peer():
        return (
            make_pipeline(TfidfVectorizer(), LinearSVC())
            .fit(*documents(files[0]))
            .score(*documents(files[1]))
        )

    repeats = 1 if "times" in corpus else 3
    (ours, score), (theirs, rival) = timed(partial(train, files), repeats), timed(peer, repeats)
    work = f"Read, learn and score {corpus}, in Python"
    return Race(work, "scikit-learn TF-IDF + LinearSVC", ours, theirs, f"{score:.1%} and {rival:.1%} right")


def commands(corpus, scenario, files, scripts, model):
    """`run` and `predict`, each as a new process."""
    run, pickled, peer = (
        files[0].with_suffix(".run"),
        files[0].with_suffix(".joblib"),
        f"scikit-learn script, {model}",
    )
    data = ["--set", f"task.train={files[0]}", "--set", f"task.test={files[1]}"]
    data += ["--set", "task.score_seen=true"]  # as the peer does
    ours = fourfold("run", scenario, *data, "--threads", 1, "--json", "--out", run, **ONE_THREAD)
    theirs = python("-c", scripts[0], *files, pickled, **ONE_THREAD)
    score = json.loads(ours.output)["measures"]["accuracy"]["value"]
    outcome = f"{score:.1%} and {float(theirs.output):.1%} right; {memory(ours, theirs)}"
    yield Race(f"`fourfold run` on {corpus}", peer, ours.seconds, theirs.seconds, outcome)
    ours = fourfold("predict", run, files[1], **ONE_THREAD)
    theirs = python("-c", scripts[1], pickled, files[1], **ONE_THREAD)
    assert ours.output.count("\n") == theirs.output.count("\n")
    yield Race(f"`fourfold predict` on {corpus}", peer, ours.seconds, theirs.seconds, memory(ours, theirs))


def memory(ours, theirs):
    return f"{ours.megabytes:,.0f} and {theirs.megabytes:,.0f} MB"


def online(corpus, file):
    """One pass, in which each document is turned into features, answered, and then learned."""
    from river import feature_extraction, naive_bayes

    def peer():
        model = feature_extraction.BagOfWords() | naive_bayes.MultinomialNB()
        for text, label in zip(*documents(file), strict=True):
            model.predict_one(text)
            model.learn_one(text, label)

    few = file.with_suffix(".few.tsv")  # the peer takes no test
    few.write_bytes(b"".join(file.read_bytes().splitlines(keepends=True)[:50]))
    theirs, _ = timed(peer, 1)
    for batch in (256, 1):
        ours, _ = timed(partial(train, (file, few), **{"experience.passes": 1, "experience.batch": batch}))
        yield Race(f"Learn {corpus} online, batch {batch}", "river naive Bayes", ours, theirs)


def one_at_a_time(corpus, file):
    """A saved agent that has seen 100 documents is given each of the others by a program."""
    from river import feature_extraction, naive_bayes

    texts, labels = documents(file)
    first = {"task.train": file, "task.limit": 100, "hypothesis.features.hashing": True}
    ff.run("spam", set=first, out=(run := file.with_suffix(".first")))

    opened = [ff.open_agent(run) for _ in range(4)]

    def ours(asks):
        agent, right = opened.pop(), 0
        for text, label in zip(texts, labels, strict=True):
            right += asks and agent.predict([text]) == [label]
            agent.learn([text], [label])
        agent.predict(texts[:1])  # this ends the last batch
        return right / len(texts)

    def peer(asks):
        model, right = feature_extraction.BagOfWords() | naive_bayes.MultinomialNB(), 0
        for text, label in zip(texts, labels, strict=True):
            right += asks and model.predict_one(text) == label
            model.learn_one(text, label)
        return right / len(texts)

    for asks, calls in ((False, "`agent.learn`"), (True, "`agent.predict` and then `agent.learn`")):
        (our_time, score), (their_time, rival) = (timed(partial(side, asks), 2) for side in (ours, peer))
        outcome = f"{score:.1%} and {rival:.1%} right" if asks else ""
        yield Race(
            f"{calls} on each document of {corpus}", "river naive Bayes", our_time, their_time, outcome
        )


def reading(file):
    """From a CSV file to rows of features. Fourfold also checks every row and cell."""
    import pandas as pd

    def ours(path):
        task = ClassifyTable(train=path, target="15")
        task.setup(None)
        task.items = task.read(path).items
        return ff.wire(Columns(), ff.Context(task)).rows(task.items)

    def peer(path):
        return pd.get_dummies(pd.read_csv(path).iloc[:, :-1]).to_numpy(np.float32)

    head, body = file.read_bytes().split(b"\n", 1)
    million = file.with_suffix(".large.csv")
    million.write_bytes(head + b"\n" + 31 * body)
    for name, path, repeats in (("Adult", file, 3), ("a million rows of Adult", million, 1)):
        times = (timed(partial(read, path), repeats)[0] for read in (ours, peer))
        yield Race(f"Read {name} into features", "pandas read_csv + get_dummies", *times)


def learning(count, width):
    """Each learner alone, on the same generated rows as its peer."""
    from sklearn import cluster, linear_model, neural_network

    rows, right = generated(count, width)
    matrix, same = rows.to_scipy(), {"max_iter": PASSES, "tol": None, "shuffle": False}
    averaged = partial(linear_model.SGDClassifier, average=True, **same)
    network = neural_network.MLPClassifier(
        (32,), activation="tanh", solver="sgd", learning_rate_init=0.5, max_iter=PASSES
    )
    for model, learner, outputs, peer in [
        (learners.AveragedLinear, learners.Perceptron(), CLASSES, averaged("perceptron")),
        (learners.AveragedLinear, learners.PassiveAggressive(), CLASSES, averaged("hinge")),
        (learners.AveragedLinear, learners.Logistic(), CLASSES, averaged("log_loss")),
        (learners.Linear, learners.Perceptron(), CLASSES, averaged("perceptron")),
        (learners.Linear, learners.LMS(rate=0.1), 1, linear_model.SGDRegressor(**same)),
        (learners.MLP, learners.Backpropagation(rate=0.1), CLASSES, network),
    ]:
        batches = cycles(rows, right, outputs)
        teach(*wired(model, learner.replace(), rows, outputs), batches[:1])  # to load the kernels
        ours, _ = timed(partial(teach, *wired(model, learner, rows, outputs), batches), 1)
        theirs, _ = timed(partial(peer.fit, matrix, right), 1)
        work = f"`{learner.name}` on `{model.name}`, {PASSES} passes over {count:,} sparse rows"
        yield Race(work, f"scikit-learn {type(peer).__name__}", ours, theirs)
    model, learner = wired(learners.Centres, learners.KMeans(starts=3), rows, CLASSES)
    peer = cluster.KMeans(CLASSES, n_init=3, max_iter=30, tol=0, random_state=0)
    ours, _ = timed(partial(learner.learn, ff.Feedback(rows=rows, target=1, choices=CLASSES), model), 1)
    theirs, _ = timed(partial(peer.fit, matrix), 1)
    outcome = f"squared error {-model.predict(rows).max(axis=1).sum():,.0f} and {peer.inertia_:,.0f}"
    yield Race(f"`k-means` on {count:,} sparse rows", "scikit-learn KMeans", ours, theirs, outcome)


class Classes(ff.Classification):
    """Outputs, and no more."""


class Given(ff.Features):
    """Rows that the benchmark makes."""

    count: int

    @property
    def width(self):
        return self.count


def generated(count, width):
    """Rows of length 1, with Zipf's frequencies. A third of each row's words are typical of its class."""
    rng = np.random.default_rng(0)
    right, shape = rng.integers(CLASSES, size=count), (count, ENTRIES)
    words = (rng.zipf(1.2, shape) + 97 * right[:, None] * (rng.random(shape) < 1 / 3)) % width
    matrix = ff.Rows(np.arange(count + 1) * ENTRIES, words.ravel(), np.ones(words.size), width).to_scipy()
    matrix.sum_duplicates()
    matrix.data = np.repeat(np.diff(matrix.indptr) ** -0.5, np.diff(matrix.indptr))
    return ff.Rows.from_scipy(matrix), right


def wired(model, learner, rows, outputs):
    task = Classes()
    task.outputs, task.size = list(map(str, range(outputs))), len(rows)
    context = ff.Context(task)
    return ff.wire(model(features=Given(count=rows.width)), context), ff.wire(learner, context)


def cycles(rows, right, outputs):
    batches = np.arange(len(rows)).reshape(-1, BATCH)
    if outputs == 1:
        return [ff.Feedback(rows=rows, row=row, target=right[row]) for row in batches]
    return [ff.Feedback(rows=rows, row=row, target=1, output=right[row], choices=outputs) for row in batches]


def teach(model, learner, batches):
    for feedback in batches * PASSES:
        learner.learn(feedback, model)
