"""A learning agent is its four parts."""

from fourfold.components.options import Options
from fourfold.model.defaults import NoCritic, NoLearningElement, NoProblemGenerator
from fourfold.model.roles import Critic, LearningElement, PerformanceElement, ProblemGenerator


class Agent(Options):
    """The four parts, in the order in which they work. Only the performance element is required."""

    problem_generator: ProblemGenerator = NoProblemGenerator()
    """Chooses what to try next."""
    performance_element: PerformanceElement
    """Does the task."""
    critic: Critic = NoCritic()
    """Says what it should have been."""
    learning_element: LearningElement = NoLearningElement()
    """Changes the hypothesis."""
