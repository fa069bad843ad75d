"""Which words matter: accuracy against the number of terms kept, and naive Bayes's evidence."""

import dataclasses
from collections.abc import Iterable
from typing import Any, get_args

import numpy as np

from fourfold import (
    Count,
    Exhibit,
    Features,
    Feedback,
    Hypothesis,
    Ints,
    Plot,
    Rows,
    Series,
    Table,
    wire,
)
from fourfold_data.measures import Accuracy
from fourfold_data.performers import Answerer
from fourfold_data.text.bag_of_words import BagOfWords
from fourfold_data.text.counting import keep_columns, rarity
from fourfold_data.text.selection import Method, rank_terms
from fourfold_learners import Linear, PassiveAggressive

BEST_TERMS = 12
CLASSES_SHOWN = 10


class AccuracyByTerms(Accuracy):
    """Accuracy, and for the report, that of a passive-aggressive learner with each way of selecting terms."""

    sizes: list[Count] = [10, 30, 100, 300, 1000, 3000]  # noqa: RUF012
    """The numbers of terms to keep."""
    passes: Count = 5
    """Each learner's passes through the training documents."""

    needs = (BagOfWords,)

    def exhibits(self, performer: Answerer, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        task, sizes = self.task, sorted(self.sizes)
        bag: Any = hypothesis.features
        terms, train = bag.count(task.items)
        test = bag.count_known(task.test_items, {term: column for column, term in enumerate(terms)})
        ranked = {way: rank_terms(way, train, task.labels, self.rng) for way in get_args(Method)}
        scores = {
            way: [self._score(bag, train, test, best[:n]) for n in sizes] for way, best in ranked.items()
        }
        title = "Accuracy against the number of terms"
        series = {way: Series(sizes, ys) for way, ys in scores.items()}
        yield Plot(
            title, "terms kept", "accuracy", series, log_x=True, levels={"commonest class": self.baseline}
        )
        yield Table(title, ("terms", *scores), list(zip(sizes, *scores.values(), strict=True)), headline=True)
        best = [[terms[term] for term in order[:BEST_TERMS]] for order in ranked.values()]
        yield Table("The best terms", list(ranked), list(zip(*best, strict=True)), headline=True)
        yield from super().exhibits(performer, hypothesis)

    def _score(self, bag: BagOfWords, train: Rows, test: Rows, kept: Ints) -> float:
        task, idf = self.task, rarity(train)[kept]
        train, test = (bag.weigh(keep_columns(counts, kept), idf) for counts in (train, test))
        context, features = dataclasses.replace(self.context, key=("trial",)), Features()
        features.names = [""] * train.width
        model, learner = wire(Linear(features=features), context), wire(PassiveAggressive(), context)
        for _ in range(self.passes):
            row = self.rng.permutation(np.flatnonzero(task.has_label))
            examples = Feedback(
                rows=train, row=row, output=task.labels[row], target=1.0, choices=len(task.outputs)
            )
            learner.learn(examples, model)
        return float(np.mean(model.predict(test).argmax(axis=1) == task.test_labels))


class WordEvidence(Accuracy):
    """Accuracy, and the words that tell most for each class: how far each alone moves the class's lead.

    For naive Bayes, that is log P(word | class) − log P(word | its best rival).
    """

    needs = (BagOfWords,)

    def exhibits(self, performer: Answerer, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        features, width = hypothesis.features, hypothesis.features.width
        alone = Rows(np.arange(width + 1), np.arange(width), np.ones(width), width)
        shift = hypothesis.predict(alone) - hypothesis.predict(Rows.empty(1, width))
        found = np.bincount(self.task.rows(features).indices, minlength=width)
        for label, name in enumerate(self.task.outputs[:CLASSES_SHOWN]):
            evidence = shift[:, label] - np.delete(shift, label, axis=1).max(axis=1)
            best = np.argsort(-evidence, kind="stable")[:BEST_TERMS].tolist()
            rows = [(features.name_of(word), float(evidence[word]), int(found[word])) for word in best]
            yield Table(f"Evidence for '{name}'", ("word", "log odds", "documents"), rows, headline=True)
        yield from super().exhibits(performer, hypothesis)
