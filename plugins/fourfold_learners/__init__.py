"""Models and learning elements. They know no task."""

from fourfold_learners.classifiers import Logistic, PassiveAggressive, Perceptron
from fourfold_learners.linear import Linear
from fourfold_learners.lms import LMS

__all__ = ["LMS", "Linear", "Logistic", "PassiveAggressive", "Perceptron"]
