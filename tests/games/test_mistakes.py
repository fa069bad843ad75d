"""Mistakes in a user's game or features stop a run, with a message that names the class and its place."""

import random

import numpy as np
import pytest

import fourfold as ff
from fourfold_checkers import Checkers
from fourfold_games import Game, GameFeatures


class Race(Game):
    """Take one or two of seven counters."""

    def start(self) -> tuple[int, int]:
        return 7, 0

    def turn(self, position):
        return position[1]

    def moves(self, position):
        return [take for take in (1, 2) if take <= position[0]]

    def play(self, position, move):
        return position[0] - move, 1 - position[1]

    def outcome(self, position):
        return None if position[0] else -1


class Left(GameFeatures):
    """The counters that are left."""

    names = ("bias", "left")

    def extract(self, position):
        return [1, position[0] / 7]


def broken(base, method, function):
    return type("Broken", (base,), {"__doc__": "Broken.", "__module__": __name__, method: function})


class Dice(Race):
    """Sometimes a counter falls off."""

    def play(self, position, move):
        return max(0, position[0] - move - (random.random() < 0.2)), 1 - position[1]


def refusal(**changes):
    with pytest.raises(ff.RunError) as caught:
        ff.run("checkers-lms", set={"task": Race, "hypothesis.features": Left, "measures": None} | changes)
    return str(caught.value)


@pytest.mark.parametrize(
    ("method", "function", "words"),
    [
        ("outcome", lambda self, p: None, "there is no move in [0,"),
        ("outcome", lambda self, p: None if p[0] else -100, "the outcome is -100"),
        ("outcome", lambda self, p: p[0] == 0, "the outcome is False"),
        ("play", lambda self, p, move: (p[0] - move, p[1]), "the same player is to move"),
        ("turn", lambda self, p: 1 + p[1], "the turn is 2"),
    ],
)
def test_a_broken_game_is_named(method, function, words):
    message = refusal(task=broken(Race, method, function))
    assert words in message and "class Broken" in message


def test_a_play_that_rolls_dice_is_refused_with_its_file_and_line():
    message = refusal(task=Dice)
    assert "more than one result" in message and f"class Dice, {__file__}, line" in message


@pytest.mark.parametrize(
    ("row", "words"),
    [([1], "1 values, but it names 2"), ({2: 1}, "number 2"), ({-1: 1}, "number -1"), ([1, np.nan], "nan")],
)
def test_broken_features_are_named(row, words):
    message = refusal(**{"hypothesis.features": broken(Left, "extract", lambda self, position: row)})
    assert words in message and "class Broken" in message


class FarOff(GameFeatures):
    """A kernel that writes far outside the weights."""

    names = ("bias",)

    def kernel(self):
        import numba

        from fourfold_games.kernels import FEATURES

        @numba.njit(FEATURES)
        def features(store, slot, indices, values):
            indices[0], values[0] = 10**9, 1.0
            return 1

        return features


def test_a_features_kernel_out_of_range_is_named():
    assert "class FarOff" in refusal(task=Checkers, **{"hypothesis.features": FarOff})


class Numbers(ff.ProblemGenerator):
    """Gives numbers in place of positions."""

    def propose(self, count, hypothesis, lesson):
        return ff.Problems(seeds=self.seeds(count), starts=np.zeros(count, np.int64))


def test_starts_that_are_no_positions_name_the_generator():
    changes = {"hypothesis.features": "mitchell", "agent.problem_generator": Numbers}
    assert "class Numbers" in refusal(task=Checkers, **changes)
