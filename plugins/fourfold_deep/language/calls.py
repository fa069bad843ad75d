"""Counting and capping a run's calls to a language model."""

import weakref
from dataclasses import dataclass

from fourfold import Clock, RunError

NOTHING_LOST = "The answers so far are in the cache: give the command again, or use `fourfold resume`."


@dataclass
class Calls:
    """What one command has asked of a model, for one run."""

    most: int
    made: int = 0  # those that failed included
    cached: int = 0  # questions that needed none

    def count(self, calls: int = 1) -> None:
        """Note calls that are about to be made, unless they are too many."""
        if self.made + calls > self.most:
            raise RunError(f"it has made the {self.most:,} calls that 'max_calls' allows. {NOTHING_LOST}")
        self.made += calls


_of_each_run: dict[int, Calls] = {}


def calls_of(clock: Clock, most: int) -> Calls:
    """The count for the run that has this clock. The agent and the measures share it."""
    if id(clock) not in _of_each_run:
        _of_each_run[id(clock)] = Calls(most)
        weakref.finalize(clock, _of_each_run.pop, id(clock))
    return _of_each_run[id(clock)]
