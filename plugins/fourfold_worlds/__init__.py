"""Environments, the agent programs, and reinforcement learning."""

from collections.abc import Callable, Iterable
from typing import Any

from fourfold import hook
from fourfold_worlds.acting.greedy import Greedy
from fourfold_worlds.acting.program import AgentProgram
from fourfold_worlds.bandits.machines import SlotMachines
from fourfold_worlds.bandits.sample_average import SampleAverage
from fourfold_worlds.critics.monte_carlo import MonteCarlo
from fourfold_worlds.critics.q_learning import QLearning
from fourfold_worlds.critics.sarsa import Sarsa
from fourfold_worlds.critics.td import TD
from fourfold_worlds.dyna.dyna_q import DynaQ, DynaUpdate
from fourfold_worlds.dyna.model import LastOutcome, ValuesAndModel
from fourfold_worlds.dyna.planner import PlannedSteps, Planner, Practice
from fourfold_worlds.dyna.practice import PrioritisedSweeping, UniformPractice
from fourfold_worlds.dynamics import Dynamics, KnownEnvironment
from fourfold_worlds.environment import Environment, Transition
from fourfold_worlds.features.numbers import Numbers
from fourfold_worlds.features.one_hot import OneHot
from fourfold_worlds.features.tiles import Tiles
from fourfold_worlds.generators.explorers import EpsilonGreedy, ExploringStarts, Softmax
from fourfold_worlds.generators.thompson import ThompsonSampling
from fourfold_worlds.generators.ucb import RarelyTried
from fourfold_worlds.grid.maps import Place, beside
from fourfold_worlds.grid.squares import Square
from fourfold_worlds.grid.world import Grid
from fourfold_worlds.gymnasium.task import Gymnasium
from fourfold_worlds.measures import PolicyValue, Regret, Return
from fourfold_worlds.policies.advantages import Advantage, Advantages
from fourfold_worlds.policies.dqn import DQN
from fourfold_worlds.policies.hypothesis import PolicyAndValue
from fourfold_worlds.policies.ppo import PPO
from fourfold_worlds.policies.reinforce import Reinforce
from fourfold_worlds.policies.sampling import SamplePolicy
from fourfold_worlds.steering.driver import Driver, Retina
from fourfold_worlds.steering.measure import StaysOnRoad
from fourfold_worlds.steering.task import Drives, Steering
from fourfold_worlds.steering.teaching import DisplacedStarts, DrivingTeacher
from fourfold_worlds.trace import NONE, Episode, Step, Steps
from fourfold_worlds.vacuum.agents import (
    GoalBased,
    LearnedUtility,
    ModelBased,
    Reflex,
    UtilityBased,
    VacuumProgram,
)
from fourfold_worlds.vacuum.learning import DirtFound, FloorKind
from fourfold_worlds.vacuum.percepts import PERCEPTS, Percept
from fourfold_worlds.vacuum.world import ACTIONS, Vacuum

__all__ = [
    "ACTIONS",
    "DQN",
    "NONE",
    "PERCEPTS",
    "PPO",
    "TD",
    "Advantage",
    "Advantages",
    "AgentProgram",
    "DirtFound",
    "DisplacedStarts",
    "Driver",
    "Drives",
    "DrivingTeacher",
    "DynaQ",
    "DynaUpdate",
    "Dynamics",
    "Environment",
    "Episode",
    "EpsilonGreedy",
    "ExploringStarts",
    "FloorKind",
    "GoalBased",
    "Greedy",
    "Grid",
    "Gymnasium",
    "KnownEnvironment",
    "LastOutcome",
    "LearnedUtility",
    "ModelBased",
    "MonteCarlo",
    "Numbers",
    "OneHot",
    "Percept",
    "Place",
    "PlannedSteps",
    "Planner",
    "PolicyAndValue",
    "PolicyValue",
    "Practice",
    "PrioritisedSweeping",
    "QLearning",
    "RarelyTried",
    "Reflex",
    "Regret",
    "Reinforce",
    "Retina",
    "Return",
    "SampleAverage",
    "SamplePolicy",
    "Sarsa",
    "SlotMachines",
    "Softmax",
    "Square",
    "StaysOnRoad",
    "Steering",
    "Step",
    "Steps",
    "ThompsonSampling",
    "Tiles",
    "Transition",
    "UniformPractice",
    "UtilityBased",
    "Vacuum",
    "VacuumProgram",
    "ValuesAndModel",
    "beside",
]


@hook
def fourfold_checks() -> Iterable[Callable[[Any], None]]:
    from fourfold_worlds.checks import CHECKS

    return CHECKS
