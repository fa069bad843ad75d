"""Each check fails a component that is broken in its way, and every built-in component passes them all."""

import random
import sys

import numpy as np
import pytest
import requests

import fourfold as ff
from fourfold.checks import check, results
from fourfold.checks.conformance import CHECKS
from fourfold.checks.runner import added_checks, check_name, examine
from fourfold.plugins.registry import Registry
from fourfold_checkers import Checkers, Mitchell
from fourfold_games import Game
from fourfold_learners import Linear
from fourfold_worlds import Environment, Steps, Transition


class Sound(ff.Critic):
    """The reward."""

    def targets(self, trace, hypothesis):
        return trace.reward

    def assess(self, trace: Steps, hypothesis):
        target = self.targets(trace, hypothesis)
        return ff.Feedback(rows=trace.rows, row=trace.row, output=trace.action, target=target)


class NoDocstring(Sound):
    pass


class NoHelp(Sound):
    """Broken."""

    scale: float = 1.0


class BadDefault(Sound):
    """Broken."""

    share: ff.Probability = 2
    """Out of range."""


class Unfinished(ff.Critic):
    """Broken."""


class Crashes(Sound):
    """Broken."""

    def targets(self, trace, hypothesis):
        return trace.rewards


class Unseeded(Sound):
    """Broken."""

    def targets(self, trace, hypothesis):
        return trace.reward + random.random()


class WritesToTrace(Sound):
    """Broken."""

    def targets(self, trace, hypothesis):
        trace.reward[:] = 0
        return trace.reward


class ForcesTrace(Sound):
    """Broken."""

    def targets(self, trace, hypothesis):
        vars(trace)["reward"] = trace.reward + 1
        return trace.reward


class Meddles(Sound):
    """Broken."""

    def targets(self, trace, hypothesis):
        hypothesis.weights[0] += 1
        return trace.reward


class Forgets(ff.LearningElement):
    """Broken."""

    def setup(self, task):
        self.count = 0

    def learn(self, feedback, hypothesis: Linear):
        self.count += 1
        hypothesis.weights[0] += 1 / self.count
        return ff.Lesson()


class Unsavable(Sound):
    """Broken."""

    saves = ("thing",)

    def setup(self, task):
        self.thing = object()


class NotANumber(Sound):
    """Broken."""

    def targets(self, trace, hypothesis):
        return trace.reward * np.nan


class EndlessScore(ff.Measure):
    """Broken."""

    def measure(self, performer, hypothesis):
        return ff.Score(np.inf, np.inf, np.inf, 1)


class Race(Game):
    """Take one or two of seven."""

    longest = 50

    def start(self) -> tuple[int, int]:
        return 7, 0

    def turn(self, position):
        return position[1]

    def moves(self, position):
        return [1, 2][: position[0]]

    def play(self, position, move):
        return position[0] - move, 1 - position[1]

    def outcome(self, position):
        return None if position[0] else -1


class DeadEnd(Race):
    """Broken."""

    def outcome(self, position):
        return None


class KeepsTheTurn(Race):
    """Broken."""

    def play(self, position, move):
        return position[0] - move, 0


class Endless(Race):
    """Broken."""

    def play(self, position, move):
        return position[0], 1 - position[1]


class Unreadable(Race):
    """Broken."""

    def write(self, position):
        return f"{position[0]} left, {position[1]} to move"


class Disagrees(Checkers):
    """Broken."""

    def moves(self, position):
        return super().moves(position)[::-1]


class OtherRows(Mitchell):
    """Broken."""

    def extract(self, position):
        return [1.0] * 7


class Coin(Environment):
    """Call a coin."""

    actions, states = ("heads", "tails"), 1

    def reset(self):
        return 0

    def step(self, action):
        return Transition(0, float(self.rng.integers(2) == action), True)


class OutOfRange(Coin):
    """Broken."""

    def step(self, action):
        return Transition(1, 0.0, True)


class Unrepeatable(Coin):
    """Broken."""

    def step(self, action):
        return Transition(0, random.random(), True)


BROKEN = {
    NoDocstring: ("documented", "NoDocstring has no docstring"),
    NoHelp: ("documented", "no help for 'scale'"),
    BadDefault: ("options-validate", "share: 2 is not allowed"),
    Unfinished: ("runs", "Define: assess"),
    Crashes: ("runs", "test_checks.py, line"),
    Unseeded: ("same-seed-same-result", "the Feedback of the critic 'unseeded' in cycle 1: target"),
    WritesToTrace: ("inputs-unchanged", "Work on a copy"),
    ForcesTrace: ("inputs-unchanged", "the critic 'forces-trace' changed 'reward' in the Steps"),
    Meddles: ("only-the-learner-learns", "the critic 'meddles' changed 'weights'"),
    Forgets: ("state-survives", "`saves`"),
    Unsavable: ("state-survives", "cannot save states.agent.critic.thing"),
    NotANumber: ("runs", "'not-a-number' failed in cycle 1: ValueError: 'target' holds nan"),
    EndlessScore: ("values-are-finite", "gave the score inf"),
    DeadEnd: ("moves-are-legal", "there is no move in [0,"),
    KeepsTheTurn: ("moves-are-legal", "the same player is to move"),
    Endless: ("play-ends", "went on after 50 plies"),
    Unreadable: ("positions-read-back", "define `read` and `write`"),
    Disagrees: ("kernels-agree", "`expand` gave other children"),
    OtherRows: ("features-agree", "follow `extract`"),
    OutOfRange: ("percepts-fit", "the percept 1"),
    Unrepeatable: ("episodes-repeat", "self.rng"),
}


@pytest.fixture(scope="module")
def found():
    hosts = ["grid-4x3", "checkers-lms", "tic-tac-toe"]
    return results(Sound, Race, Coin, *BROKEN, scenarios=hosts)


@pytest.mark.parametrize("cls", BROKEN)
def test_a_broken_component_fails_its_check(found, cls):
    name, words = BROKEN[cls]
    [result] = [one for one in found if one.component == f"{cls.kind} {cls.name}" and one.check == name]
    assert result.status == "failed"
    assert result.expected and result.happened and result.mend
    assert words in str(result)


def test_their_sound_parents_pass(found):
    statuses = [one.status for one in found if one.component in ("critic sound", "task race", "task coin")]
    assert len(statuses) > 3 * len(CHECKS) and set(statuses) == {"passed"}


def test_every_check_has_a_broken_component():
    checks = [*CHECKS, *(one for _, one in added_checks(Registry()))]
    assert {name for name, _ in BROKEN.values()} == set(map(check_name, checks))


def test_check_raises_with_the_message():
    with pytest.raises(AssertionError, match=r"(?s)documented failed.*expected.*happened.*to mend"):
        check(NoHelp, scenarios=["grid-4x3"])


def test_the_command_fails_a_loose_file(cli, tmp_path):
    (tmp_path / "mine.py").write_text("import fourfold_worlds as w\nclass Mine(w.QLearning): pass\n")
    status, out, _ = cli("check", "mine.py", "--scenario", "grid-4x3")
    assert status == 1 and "FAIL critic mine" in out and "Mine has no docstring" in out
    status, _, err = cli("check", "tictactoo")
    assert status == 2 and "Did you mean 'tictactoe'?" in err


@pytest.mark.slow
@pytest.mark.parametrize(
    "plugin",
    [
        *sorted({offer.plugin for offer in Registry().components} - {"deep"}),
        pytest.param("deep", marks=pytest.mark.deep),
    ],
)
def test_every_built_in_component_passes(plugin):
    registry = Registry()
    offers = [offer for offer in registry.components if offer.plugin == plugin]
    made = [result for some in examine(offers, registry) for result in some]
    assert len(made) >= len(offers) * len(CHECKS)
    assert [str(result) for result in made if result.status != "passed"] == []


@pytest.mark.parametrize(
    ("component", "why"), [("sms-spam", "no connection"), ("gymnasium", "'gymnasium' extra")]
)
def test_what_needs_a_missing_corpus_or_extra_is_skipped(cli, monkeypatch, tmp_path, component, why):
    def offline(*_, **__):
        raise requests.ConnectionError

    monkeypatch.setenv("FOURFOLD_DATA", str(tmp_path))
    monkeypatch.setattr("pooch.retrieve", offline)
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    status, out, _ = cli("check", component)
    assert status == 0 and f"skip task {component}" in out and why in out and "Skipped: 1 component," in out
