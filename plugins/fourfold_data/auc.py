"""The area under the ROC curve: how well an agent ranks the items of one class above the others."""

from collections.abc import Iterable

import numpy as np

from fourfold import Bools, Exhibit, Floats, Hypothesis, InputError, Ints, Measure, Model, Plot, Score, Series
from fourfold_data.measures import against_baseline
from fourfold_data.performers import Answerer
from fourfold_data.splits.holding_out import groups_of_copies
from fourfold_data.supervised import ClassificationDataset

CURVE_POINTS = 200


# --8<-- [start:auc]
def share_below(scores: Floats, others: Floats) -> Floats:
    """For each score, the share of the others that are lower. A tie counts as half."""
    others = np.sort(others)
    below, up_to = np.searchsorted(others, scores, "left"), np.searchsorted(others, scores, "right")
    return (below + up_to) / (2 * len(others))
    # --8<-- [end:auc]


def auc_of(scores: Floats, positive: Bools) -> tuple[float, Floats]:
    """The AUC, and how far each item pulls it up or down (DeLong's method)."""
    wins = np.empty(len(scores))
    wins[positive] = share_below(scores[positive], scores[~positive])
    wins[~positive] = 1 - share_below(scores[~positive], scores[positive])
    auc = float(wins[positive].mean())
    return auc, (wins - auc) / np.where(positive, positive.sum(), (~positive).sum())


def auc_score(scores: Floats, is_class: Bools, groups: Ints) -> Score:
    """The mean AUC of the columns. Only different groups count as independent (Obuchowski's method)."""
    from scipy.special import stdtrit

    aucs, pulls = zip(*map(auc_of, scores.T, is_class.T), strict=True)
    auc, variance = float(np.mean(aucs)), np.sum(np.bincount(groups, np.mean(pulls, axis=0)) ** 2)
    fewest = min(len(np.unique(groups[members])) for members in is_class.T)  # groups that have a class
    low, high = 0.0, 1.0
    if fewest > 1:  # treat it as a success rate, in as many trials as would give that variance
        trials = auc * (1 - auc) / variance * (fewest - 1) / fewest if variance > 0 else fewest
        low, high = Score.wilson(auc, trials, float(stdtrit(fewest - 1, 0.975)))
    return Score(auc, low, high, len(groups), {"baseline": 0.5})


def log_odds(values: Floats) -> Floats:
    """log(p / (1 - p)), where p is each row's softmax. It ranks as p does, but p soon rounds to 1."""
    from scipy.special import log_softmax, logsumexp

    log_p, is_best = log_softmax(values, axis=1), np.arange(values.shape[1]) == values.argmax(axis=1)[:, None]
    others = np.where(is_best, -np.inf, log_p)
    log_rest = np.where(is_best, logsumexp(others, axis=1, keepdims=True), np.log1p(-np.exp(others)))
    return np.asarray(log_p - log_rest)


class AUC(Measure):
    """The chance that a test item of a class gets a higher value for that class than one of another does.

    Guessing scores 0.5. With more than two classes, it is the mean of each against the rest.
    """

    needs = (Model,)

    def setup(self, task: ClassificationDataset) -> None:
        self.task, self.classes = task, np.unique(task.test_labels[task.test_labels >= 0])
        if len(self.classes) < 2:
            raise InputError("AUC needs test items of two classes", "Give more examples, or hold out more.")

    def measure(self, performer: Answerer, hypothesis: Hypothesis) -> Score:
        task = self.task
        groups = np.arange(len(task.test_items))
        if task.different_tests:  # copies, and the rows of one `group`, have the same fingerprint
            groups = groups_of_copies(task.fingerprints(task.test_items))
        return auc_score(*self._scores(hypothesis), groups)

    def exhibits(self, performer: Answerer, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        yield against_baseline("AUC", self.measure(performer, hypothesis), "guessing")
        scores, is_class = self._scores(hypothesis)
        rarest = is_class.sum(axis=0).argmin()
        scores, positive = scores[:, rarest], is_class[:, rarest]
        cuts = [np.inf, *np.quantile(scores, np.linspace(1, 0, CURVE_POINTS), method="lower")]
        alarms, found = (
            [float(np.mean(some >= cut)) for cut in cuts] for some in (scores[~positive], scores[positive])
        )
        curves = {"this agent": Series(alarms, found), "guessing": Series([0, 1], [0, 1])}
        name = self.task.spell(self.classes[rarest])
        yield Plot("ROC curve", "share of the others taken for it", f"share of '{name}' found", curves)

    def _scores(self, hypothesis: Hypothesis) -> tuple[Floats, Bools]:
        """For each test item and class: the log odds, and whether that is its class."""
        values = hypothesis.predict(self.task.test_rows(hypothesis.features))
        return log_odds(values)[:, self.classes], self.task.test_labels[:, None] == self.classes
