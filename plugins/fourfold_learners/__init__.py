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
from fourfold_learners.linear.products import AddProducts, WithProducts
from fourfold_learners.linear.regressor import LinearRegressor
from fourfold_learners.measures import StepsToReach, TrainingScore, UpdatesToReach
from fourfold_learners.network.adam import Adam, AdamLearner
from fourfold_learners.network.backpropagation import Backpropagation
from fourfold_learners.network.batch import ForwardPass, as_inputs, one_thread
from fourfold_learners.network.model import MLP
from fourfold_learners.passes import ShuffledPasses
from fourfold_learners.scikit.model import Sklearn
from fourfold_learners.scikit.refit import Refit
from fourfold_learners.symbolic.attributes import Attribute, AttributeFeatures, as_sets
from fourfold_learners.symbolic.candidate_elimination import CandidateElimination
from fourfold_learners.symbolic.decision_tree import DecisionTree
from fourfold_learners.symbolic.find_s import POSITIVE, check_two_classes, covers, find_s
from fourfold_learners.symbolic.id3 import ID3
from fourfold_learners.symbolic.naive_bayes import CountValues, NaiveBayes
from fourfold_learners.symbolic.version_space import VersionSpace

__all__ = [
    "ID3",
    "LMS",
    "MLP",
    "POSITIVE",
    "Adam",
    "AdamLearner",
    "AddProducts",
    "Attribute",
    "AttributeFeatures",
    "AveragedLinear",
    "Backpropagation",
    "CandidateElimination",
    "Centres",
    "ClassWeights",
    "CountValues",
    "DecisionTree",
    "ForwardPass",
    "KMeans",
    "Linear",
    "LinearClassifier",
    "LinearRegressor",
    "Logistic",
    "NaiveBayes",
    "PassiveAggressive",
    "Perceptron",
    "Refit",
    "Row",
    "ShuffledPasses",
    "Sklearn",
    "StepsToReach",
    "TrainingScore",
    "UpdatesToReach",
    "VersionSpace",
    "WithProducts",
    "add",
    "as_inputs",
    "as_sets",
    "best_rival",
    "check_two_classes",
    "covers",
    "dot",
    "find_s",
    "one_thread",
    "squash",
]
