"""The loop of percepts and actions. It is compiled for a `TableWorld`, and plain Python for any other."""

from typing import Any, NamedTuple, Protocol, TypeAlias

from fourfold import Floats, Ints
from fourfold.kernels import best_of, choose, explore, kernel, reseed
from fourfold_worlds.acting.table_world import TableWorld, compile_method
from fourfold_worlds.generators.ucb import add_bonus
from fourfold_worlds.trace import NONE

AGENT_STREAM = 0x2545F4914F6CDD1D  # sets the agent's chance apart from the world's, for the same seed
Log: TypeAlias = Any  # a `Step` whose every field is an array, with an entry for each step


class World(Protocol):
    """An environment whose percepts are known by their row numbers."""

    def begin(self, seed: int, start: int) -> int:
        """Begin an episode: the first percept's row."""

    def step(self, action: int) -> tuple[int, float, bool, bool]:
        """Act: the next percept's row, the reward, and whether the episode ended or was cut off."""


class Chooser(Protocol):
    """An agent program together with a rule of exploration."""

    def choose(self, row: int, at_random: bool) -> tuple[int, bool]:
        """An action for this percept, and whether it is exploratory."""

    def tried(self, row: int, action: int) -> None:
        """Note that the action is really taken."""


class Engine:
    """What runs the rollout for an architecture. The rollout knows each action by a number."""

    def number_of(self, action: Any) -> int:
        """The rollout's number for one of the environment's actions."""
        return int(action)

    def with_actions(self, log: Log) -> Log:
        """The reverse: a log with the environment's own actions in place of their numbers."""
        return log


class Plan(NamedTuple):
    """The episodes to play."""

    seeds: Ints
    starts: Ints
    limit: int  # the step after which each is cut off
    random_first: bool  # whether each begins with a random action
    stream: Ints  # the agent's random stream
    returns: Floats  # to be filled with the sum of each one's rewards


class Progress(NamedTuple):
    """How far a plan has come."""

    episode: int  # as many are over
    row: int
    action: int  # the one to come; NONE between episodes
    explored: bool  # whether that action is exploratory
    age: int  # the episode's steps so far,
    earned: float  # and the sum of their rewards


@kernel(allocates=False)
def roll_out(
    world: World | TableWorld, agent: Chooser, plan: Plan, progress: Progress, log: Log, most: int
) -> tuple[int, Progress]:
    """Act for `most` steps, or to the plan's end. It returns the number of steps, and the new progress."""
    episode, row, action, explored, age, earned = progress
    t = 0
    while t < most and episode < len(plan.seeds):
        if action == NONE:
            seed, start = int(plan.seeds[episode]), int(plan.starts[episode])
            reseed(plan.stream, seed ^ AGENT_STREAM)
            row, age, earned = world.begin(seed, start), 0, 0.0
            action, explored = agent.choose(row, plan.random_first)
        agent.tried(row, action)
        log.row[t], log.action[t], log.explored[t] = row, action, explored

        row, reward, ended, cut_off = world.step(action)
        age, earned, action = age + 1, earned + reward, NONE
        if not ended:
            action, explored = agent.choose(row, False)
        over = ended or cut_off or age >= plan.limit
        log.reward[t], log.next_row[t], log.next_action[t] = reward, row, action
        log.ended[t], log.last[t] = ended, over
        t += 1
        if over:
            plan.returns[episode], action = earned, NONE
            episode += 1
    return t, Progress(episode, row, action, explored, age, earned)


@kernel(allocates=False)
def choose_quickly(values: Floats, epsilon: float, temperature: float, stream: Ints) -> tuple[int, bool]:
    """`choose`, compiled, for an agent in plain Python."""
    return choose(values, len(values), epsilon, temperature, stream)


class TableChooser(NamedTuple):
    """A `Chooser` for kernels. Its tables have a row for each state, and a column for each action."""

    values: Floats
    best: Ints  # each state's best action, once it has been found and no chance was needed; else NONE
    tries: Floats
    upper_bounds: Floats  # workspace, with a number for each action
    stream: Ints
    epsilon: float
    temperature: float
    bonus: float

    def choose(self, row: int, at_random: bool) -> tuple[int, bool]:
        values, epsilon = self.values[row], 1.0 if at_random else self.epsilon
        if not self.bonus:
            return explore(values, len(values), self.best_in(row), epsilon, self.temperature, self.stream)
        add_bonus(values, self.tries[row], self.bonus, self.upper_bounds)
        action, _ = choose(self.upper_bounds, len(values), epsilon, self.temperature, self.stream)
        return action, values[action] < max(values)

    def best_in(self, row: int) -> int:
        best = int(self.best[row])
        if best == NONE:
            before = self.stream[0]
            best = best_of(self.values[row], self.values.shape[1], self.stream)
            self.best[row] = best if self.stream[0] == before else NONE
        return best

    def tried(self, row: int, action: int) -> None:
        if self.bonus:
            self.tries[row, action] += 1


compile_method(TableChooser, TableChooser.choose)
compile_method(TableChooser, TableChooser.best_in)
compile_method(TableChooser, TableChooser.tried)
