"""What the perceptron and its relatives share: they teach a linear model to score the right class highest."""

from abc import abstractmethod
from collections.abc import Iterator

import numpy as np

from fourfold import Classification, Exhibit, Feedback, Floats, LearningElement, Lesson, State, Table
from fourfold_learners.arithmetic import rule_out
from fourfold_learners.bounds import check_array, checked_allowed
from fourfold_learners.driver import Model, Rule, drive
from fourfold_learners.explaining import Change, catch_up, distinct, number, sums, term
from fourfold_learners.linear.averaging.weights import AveragedWeights
from fourfold_learners.linear.class_weights import best_rival
from fourfold_learners.linear.model import Linear

MOST_CLASSES = 5  # whose scores are shown
NO_TABLE, NO_CELLS = np.zeros((0, 0)), np.zeros(0)


class LinearClassifier(LearningElement, base=True):
    """Runs a rule `(w, t, scores, right, weight, setting) -> error` on each example in turn, compiled."""

    average: bool = True
    """Whether the hypothesis is the average of the weights after every example, which generalises better."""

    change_meaning = "how far the rule moved the weights (the root of the sum of the squared steps)"

    @abstractmethod
    def rule(self) -> tuple[Rule, float]:
        """The function that learns one example, and its setting."""

    def setup(self, task: Classification) -> None:
        from fourfold_learners.linear.class_step import step

        self._step, self._scores, self._steps = step, *np.zeros((2, len(task.outputs)))
        self._counters = np.zeros(2, np.int64)
        self._saved: State = {}
        self._working: AveragedWeights | None = None  # made in the next cycle, when the model is at hand

    def learn(self, feedback: Feedback, hypothesis: Linear) -> Lesson:
        if not len(feedback):
            return Lesson()
        checked_allowed(feedback, len(hypothesis.outputs))
        (rule, setting), working = self.rule(), self._working_weights(hypothesis)

        def model(entries: int = 0) -> Model:
            rest = (float(setting), self._scores, self._steps)
            if not working:
                table = check_array(hypothesis.weights, hypothesis.shape, "weights")
                return table, NO_CELLS, self._counters, 0, *rest
            if entries:
                working.make_room(entries)
            return NO_TABLE, working.cells, working.counters, working.seen, *rest

        outcome = drive(self._step, rule, model(), hypothesis.shape, feedback, make_room=model)
        if working:
            working.seen += len(feedback)
            hypothesis.follow(working)
        return Lesson(item=feedback.item, error=outcome.errors, change=outcome.change)

    def _working_weights(self, hypothesis: Linear) -> AveragedWeights | None:
        """With `average`, the rule changes weights of its own, and the hypothesis gets their mean."""
        if self.average and not self._working:
            self._working = AveragedWeights(hypothesis.parameters().reshape(hypothesis.shape), self._saved)
            self._saved = {}
        if self._working and self._working.shape != hypothesis.shape:
            self._working.grow(hypothesis.shape[0])
        return self._working

    def state(self) -> State:
        return self._working.state() if self._working else self._saved

    def restore(self, state: State) -> None:
        self._saved, self._working = state if self.average else {}, None

    def working_parameters(self, hypothesis: Linear) -> Floats:
        """A copy of the weights that the rule changes, laid out as `hypothesis.parameters()` is."""
        working = self._working_weights(hypothesis)
        return working.table().ravel() if working else hypothesis.parameters().copy()

    def explain(self, feedback: Feedback, example: int, hypothesis: Linear) -> Iterator[Exhibit]:
        """One example's scores, the step that the rule chose for each class, and each weight's change."""
        if type(self).learn is not LinearClassifier.learn:  # a subclass's own `learn` may do anything
            return
        one, names = feedback.take(slice(example, example + 1)), hypothesis.outputs
        (features, t), right, allowed = distinct(one), int(one.output[0]), checked_allowed(one, len(names))
        rule_out(first_scores := hypothesis.predict(one.rows.take(one.row))[0], allowed, right)
        note = catch_up(self, feedback, example, hypothesis)
        places = features[:, None] * len(names) + np.arange(len(names))
        before = self.working_parameters(hypothesis)[places]
        self.learn(one, hypothesis)
        after, scores = self.working_parameters(hypothesis)[places], t @ before
        rule_out(scores, allowed, right)

        if self.average:
            note += (
                "These are the scores under the learner's working weights. The hypothesis is their average. "
            )
        if (answer := int(first_scores.argmax())) != right and self._steps[answer] >= 0 > self._steps.min():
            note += f"So it punishes another class than {names[answer]}, which the hypothesis answered."
        best = [k for k in np.argsort(-scores, kind="stable")[:MOST_CLASSES] if np.isfinite(scores[k])]
        rows = [
            (f"{names[k]} (right)" if k == right else names[k], float(scores[k]), float(self._steps[k]))
            for k in dict.fromkeys([*best, right])
        ]
        yield Table("Each class's score is w · t", ("class", "score", "step"), rows, note.strip())
        if reasons := list(self._reasons(t, scores, right, float(one.weight[0]))):
            yield Table("How the rule chose the steps", ("", ""), reasons)
        changes = [
            Change(hypothesis.parameter_name(places[i, k]), before[i, k], (self._steps[k], t[i]), after[i, k])
            for i in range(len(t))
            for k in np.flatnonzero(self._steps)
        ]
        yield sums("w_i ← w_i + step × t_i", changes, "w_i is a weight, and t_i is its feature's value. ")

    def _reasons(self, t: Floats, scores: Floats, right: int, weight: float) -> Iterator[tuple[str, str]]:
        """The rule's own arithmetic, as a name and a sum on each line."""
        yield from ()

    def _lead(self, scores: Floats, right: int) -> tuple[float, tuple[str, str]]:
        """The right class's lead over its best rival, and the line that works it out."""
        (rival, lead), names = best_rival(scores, right), self.context.task.outputs
        line = f"{number(scores[right])} - {term(scores[rival])} = {number(lead)}"
        if rival == right:
            return lead, ("lead", "No other class is allowed here.")
        return lead, (f"lead of {names[right]} over its best rival, {names[rival]}", line)
