"""Models and learning elements. They know no task."""

from fourfold_learners.centres import Centres, KMeans
from fourfold_learners.classifiers import Logistic, PassiveAggressive, Perceptron
from fourfold_learners.linear import Linear
from fourfold_learners.lms import LMS
from fourfold_learners.mlp import MLP, Backpropagation
from fourfold_learners.refit import Refit
from fourfold_learners.scikit import Sklearn

__all__ = [
    "LMS",
    "MLP",
    "Backpropagation",
    "Centres",
    "KMeans",
    "Linear",
    "Logistic",
    "PassiveAggressive",
    "Perceptron",
    "Refit",
    "Sklearn",
]
