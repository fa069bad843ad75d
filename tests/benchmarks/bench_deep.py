"""Speech, pretrained features and the language-model agent, each beside a simpler way to the same end."""

import numpy as np
from harness import LEFT, RIGHT

import fourfold as ff

COLUMNS = {"Scenario": LEFT, "Mean over": LEFT, "Accuracy (least to most)": RIGHT, "Compared with": LEFT}
SPEAKERS = ("george", "jackson", "lucas", "nicolas", "theo", "yweweler")


def accuracy(run):
    return run.scores["accuracy"].value


def spread(scores):
    return f"{np.mean(scores):.3f} ({min(scores):.2f} to {max(scores):.2f})"


def speech(name):
    runs = [ff.run(name, set={"task.speaker": speaker}, threads=1) for speaker in SPEAKERS]
    return (
        "6 speakers",
        runs,
        {"one digit always": [run.scores["accuracy"].details["baseline"] for run in runs]},
    )


def topics(name):
    def runs(scenario, **changes):
        return [ff.run(scenario, seed=seed, set=changes, threads=1) for seed in range(5)]

    others = {
        "the same model on a bag of words": runs(name, **{"hypothesis.features": "bag-of-words"}),
        "`topics` on the same labels": runs("topics", **{"task.limit": 50}),
    }
    return "5 seeds", runs(name), {other: list(map(accuracy, some)) for other, some in others.items()}


def svm_accuracy(run):
    """A linear SVM on TF-IDF, given the label of every question that the agent asked."""
    from sklearn.svm import LinearSVC

    task, features = run.task, run.hypothesis.features
    asked = np.setdiff1d(np.arange(len(task.items)), run.agent.problem_generator.waiting)
    svm = LinearSVC(random_state=0).fit(task.rows(features).take(asked).to_dense(), task.labels[asked])
    return svm.score(task.test_rows(features).to_dense(), task.test_labels)


def language(name):
    runs = [ff.run(name, seed=seed, threads=1) for seed in range(2)]
    others = {
        "before any correction": [run.before["accuracy"].value for run in runs],
        "copying the nearest example": [run.scores["accuracy"].details["copying"] for run in runs],
        "a linear SVM on the same 150 labels": list(map(svm_accuracy, runs)),
    }
    return "2 seeds", runs, others


FIGURES = {
    "spoken-digits": speech,
    "spoken-digits-pretrained": speech,
    "topics-pretrained": topics,
    "language-agent": language,
}


def rows(wanted):
    for name in filter(wanted, FIGURES):
        over, runs, others = FIGURES[name](name)
        compared = "<br>".join(f"{other}: {np.mean(scores):.3f}" for other, scores in others.items())
        yield [f"`{name}`", over, spread(list(map(accuracy, runs))), compared]
