"""A learning element changes the hypothesis. The type of `hypothesis` says which models it fits."""

from fourfold import Feedback, LearningElement, Lesson, Positive
from fourfold_learners import Linear


class Starter(LearningElement):
    """Moves the weights so as to shrink each example's error in turn."""

    name = "starter"

    rate: Positive = 0.05
    """The size of each step."""

    def learn(self, feedback: Feedback, hypothesis: Linear) -> Lesson:
        weights, errors = hypothesis.weights, []
        for indices, values, output, target, weight in feedback:
            errors.append(target - weights[indices, output] @ values)
            weights[indices, output] += self.rate * weight * errors[-1] * values
        return Lesson.of(feedback, errors, change=self.rate * sum(map(abs, errors)))
