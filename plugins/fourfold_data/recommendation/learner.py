"""The learning element that applies matrix factorisation to a batch of opinions."""

from collections.abc import Iterator

import numpy as np

from fourfold import (
    Diverged,
    Exhibit,
    Floats,
    LearningElement,
    Lesson,
    NonNegative,
    Positive,
    Table,
)
from fourfold_data.recommendation.critic import Opinions
from fourfold_data.recommendation.factors import LIKED, RATED, Factors
from fourfold_data.recommendation.matrix_factorisation import estimate, main_tastes
from fourfold_data.recommendation.ratings import Ratings

GROWTH = 1.1  # of the memory, before the tastes are found again
FACTORS_SHOWN = 3


class MatrixFactorisation(LearningElement):
    """For each rating, moves the user's and the item's factors. It also finds what is liked together."""

    rate: Positive = 0.1
    """The size of each step on the first pass through the ratings. On pass n it is rate / n."""
    shrink: NonNegative = 0.05
    """How strongly each step pulls the numbers towards 0, so that a few ratings are not trusted too far."""

    error_meaning = "the rating less the estimate"
    change_meaning = "the rate times the root of the sum of the squared errors"
    saves = ("summed_up",)

    def setup(self, task: Ratings) -> None:
        self.summed_up = 0  # how many ratings the tastes were found from

    def learn(self, feedback: Opinions, hypothesis: Factors) -> Lesson:
        self._remember(feedback, hypothesis)
        errors, rate = self._descend(feedback, hypothesis), self._rate_now(hypothesis)
        if not np.isfinite(errors).all():
            remedy = f"Try: --set agent.learning_element.rate={self.rate / 10:g}"
            raise Diverged(f"the factors ran away at rate {self.rate:g}. {remedy}")
        return Lesson.of(feedback, hypothesis.unit * errors, rate * float(np.linalg.norm(errors)))

    def _rate_now(self, hypothesis: Factors) -> float:
        passes = hypothesis.count / len(hypothesis.opinions) if hypothesis.count else 1
        return self.rate / passes

    def _descend(self, feedback: Opinions, hypothesis: Factors) -> Floats:
        from fourfold_data.recommendation.kernels import factorise_each

        targets, rate = (feedback.rating - hypothesis.mean) / hypothesis.unit, self._rate_now(hypothesis)
        errors: Floats = factorise_each(
            hypothesis.p, hypothesis.q, feedback.user, feedback.rated, targets, rate, self.shrink
        )
        return errors

    def _remember(self, feedback: Opinions, hypothesis: Factors) -> None:
        """Update the mean and the memory. Once that has grown enough, or stops growing, find the tastes."""
        from scipy.sparse import csr_array

        hypothesis.count += len(feedback)
        hypothesis.mean += float((feedback.rating - hypothesis.mean).sum()) / max(1, hypothesis.count)
        memory = hypothesis.memory
        new = feedback.take(memory[feedback.user, feedback.rated] == 0) if len(feedback) else feedback
        if len(new):
            rated = csr_array((np.ones(len(new), bool), (new.user, new.rated)), memory.shape)
            liked = csr_array((new.liked, (new.user, new.rated)), memory.shape)
            memory = memory + rated * np.int8(RATED) + liked * np.int8(LIKED - RATED)
            hypothesis.starts, hypothesis.rated, hypothesis.opinions = (
                memory.indptr,
                memory.indices,
                memory.data,
            )
        if memory.nnz > self.summed_up * (GROWTH if len(new) else 1):
            start = self.rng.normal(size=hypothesis.taste.shape)
            hypothesis.taste, self.summed_up = main_tastes((memory == LIKED).astype(float), start), memory.nnz

    def explain(self, feedback: Opinions, example: int, hypothesis: Factors) -> Iterator[Exhibit]:
        self._remember(feedback, hypothesis)
        self._descend(feedback.take(slice(example)), hypothesis)
        p, q = hypothesis.p[feedback.user[example]], hypothesis.q[feedback.rated[example]]
        old_p, old_q = p.copy(), q.copy()
        (error,) = self._descend(feedback.take(slice(example, example + 1)), hypothesis).tolist()
        terms = [
            ("target: the rating less the mean", error + estimate(old_p, old_q)),
            ("the user's bias", old_p[0]),
            ("the item's bias", old_q[0]),
            ("the sum of p_k × q_k", old_p[1:] @ old_q[1:]),
            ("error: the target less those three", error),
        ]
        note = f"The mean is {hypothesis.mean:.4g}. The batch's earlier examples have already been learned."
        note += "" if hypothesis.unit == 1 else f" Ratings are divided by {hypothesis.unit:.4g}."
        yield Table("The error", ("", ""), [(name, float(value)) for name, value in terms], note)
        rows = [
            (f"factor {k}" if k else "bias", *map(float, (old_p[k], p[k], old_q[k], q[k])))
            for k in range(min(len(p), 1 + FACTORS_SHOWN))
        ]
        note = (
            f"The rate is now {self._rate_now(hypothesis):g} and shrink is {self.shrink:g}. "
            f"The item's q_k moves likewise. For a bias, 1 stands for q_k. There are {len(p) - 1} factors."
        )
        columns = ("", "user's p", "after", "item's q", "after")
        yield Table("p_k ← p_k + rate × (error × q_k − shrink × p_k)", columns, rows, note)
