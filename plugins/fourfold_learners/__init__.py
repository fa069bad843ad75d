"""Models and learning elements. They know no task."""

from fourfold_learners.arithmetic import Row, dot, squash
from fourfold_learners.clustering.k_means import KMeans
from fourfold_learners.clustering.model import Centres
from fourfold_learners.linear.averaging.model import AveragedLinear
from fourfold_learners.linear.class_weights import ClassWeights, add, best_rival
from fourfold_learners.linear.classifier import LinearClassifier
from fourfold_learners.linear.lms import LMS
from fourfold_learners.linear.logistic import Logistic
from fourfold_learners.linear.model import Linear
from fourfold_learners.linear.passive_aggressive import PassiveAggressive
from fourfold_learners.linear.perceptron import Perceptron
from fourfold_learners.linear.regressor import LinearRegressor
from fourfold_learners.measures import StepsToReach, TrainingScore
from fourfold_learners.network.backpropagation import Backpropagation
from fourfold_learners.network.model import MLP
from fourfold_learners.passes import ShuffledPasses
from fourfold_learners.scikit.model import Sklearn
from fourfold_learners.scikit.refit import Refit

__all__ = [
    "LMS",
    "MLP",
    "AveragedLinear",
    "Backpropagation",
    "Centres",
    "ClassWeights",
    "KMeans",
    "Linear",
    "LinearClassifier",
    "LinearRegressor",
    "Logistic",
    "PassiveAggressive",
    "Perceptron",
    "Refit",
    "Row",
    "ShuffledPasses",
    "Sklearn",
    "StepsToReach",
    "TrainingScore",
    "add",
    "best_rival",
    "dot",
    "squash",
]
