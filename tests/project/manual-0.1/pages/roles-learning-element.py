import numpy as np

import fourfold as ff
from fourfold.checks import check
from fourfold_learners import Linear


class SignLms(ff.LearningElement):
    """LMS with only the sign of each error."""

    rate: ff.Positive = 0.002
    """The size of each step."""

    def learn(self, feedback: ff.Feedback, hypothesis: Linear) -> ff.Lesson:
        weights, errors = hypothesis.weights, []
        for indices, values, output, target, weight in feedback:
            errors.append(target - weights[indices, output] @ values)
            weights[indices, output] += self.rate * weight * np.sign(errors[-1]) * values
        return ff.Lesson.of(feedback, errors, change=self.rate * len(errors))


check(SignLms)
run = ff.run("grid-4x3", set={"agent.learning_element": SignLms, "experience.episodes": 2000})
assert run.scores["value"].value > 0.5
