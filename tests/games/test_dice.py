"""Dice, and moving twice in a row: on the same search, critics, tournaments and contests."""

from typing import NamedTuple

import numpy as np
import pytest

import fourfold as ff
from fourfold.checks import check
from fourfold_games import (
    CHANCE,
    BoardFeatures,
    BoardGame,
    Engine,
    Game,
    Pig,
    PigTiles,
    Player,
    Search,
    minimax,
)
from fourfold_games.examples.pig_measure import optimal_holds
from fourfold_games.examples.pig_solver import win_chances
from fourfold_learners import Linear


class Sowing(BoardGame):
    """Sow a pit's seeds one by one. Ending in your own store earns another move."""

    pieces, extra_turns = {}, True

    def first_board(self):
        return np.array([2, 3, 1, 0, 2, 3, 1, 0])

    @staticmethod
    def legal_moves(board, player):
        return [pit for pit in range(store_of(player) - 3, store_of(player)) if board[pit]]

    @staticmethod
    def make_move(board, player, move):
        seeds, board[move] = board[move], 0
        for step in range(1, seeds + 1):
            board[(move + step) % 8] += 1
        return (move + seeds) % 8 == store_of(player)

    @staticmethod
    def winner(board, player):
        return None if board[:3].any() and board[4:7].any() else np.sign(board[3] - board[7])


def store_of(player):
    return 3 if player == 1 else 7


class Seeds(BoardFeatures):
    """Each pit, from the mover's first."""

    names = tuple("abcdefgh")

    @staticmethod
    def describe(board, player):
        return np.roll(board, 3 - store_of(player))


class Bet(NamedTuple):
    stage: str
    turn: int


class Gamble(Game):
    """Take a draw, or toss one of two loaded coins for the game."""

    def start(self) -> Bet:
        return Bet("choose", 0)

    def turn(self, bet):
        return bet.turn

    def moves(self, bet):
        return ["draw", "bad coin", "good coin"] if bet.stage == "choose" else ["won", "lost"]

    def chances(self, bet):
        return {"bad coin": (0.2, 0.8), "good coin": (0.7, 0.3)}.get(bet.stage)

    def play(self, bet, move):
        return Bet(move, bet.turn)

    def outcome(self, bet):
        return {"won": 1, "draw": 0, "lost": -1}.get(bet.stage)


def random_linear(game, features):
    hypothesis = ff.wire(Linear(features=features), ff.Context(game))
    hypothesis.weights[:] = np.random.default_rng(0).uniform(-5, 5, hypothesis.weights.shape)
    return hypothesis


@pytest.mark.parametrize(("game", "features", "plies"), [(Pig, PigTiles, 200), (Sowing, Seeds, 8)])
@pytest.mark.parametrize(("depth", "extend"), [(1, False), (1, True), (2, False), (3, True), (4, False)])
def test_the_search_finds_expectiminimax_values(game, features, plies, depth, extend):
    game, rng = game(), np.random.default_rng(depth)
    engine, player = Engine(game), Player.of(random_linear(game, features()), depth=depth, extend=extend)

    def V(position):
        return player.evaluation.value(game, position)

    for position in game.positions(engine.wander(rng.integers(plies, size=10), rng.integers(2**60, size=10))):
        expected = minimax(game, position, depth, V, extend)
        assert engine.value(player, position, depth) == pytest.approx(expected)


@pytest.mark.parametrize("critic", ["successor", "lambda-return"])
def test_a_plain_game_with_dice_learns_the_odds(critic):
    changes = {"task": Gamble, "measures.sound_moves": None, "measures.vs_random.games": 1000}
    changes |= {"agent.critic": critic, "agent.learning_element.rate": 0.01, "experience.episodes": 2000}
    run = ff.run("tic-tac-toe", set=changes)
    learned = dict(zip(run.hypothesis.features.names, run.hypothesis.weights[:, 0], strict=True))
    assert learned['["good coin",0]'] == pytest.approx(40, abs=15)
    assert learned['["bad coin",0]'] == pytest.approx(-60, abs=15)
    assert run.predict('["choose",0]\n["bad coin",0]') == ["good coin", "none"]
    assert run.scores["vs_random"].value == pytest.approx((0.7 + 1 - 1.4 / 3) / 2, abs=0.04)


def test_chances_that_do_not_add_up_are_refused():
    class Crooked(Gamble):
        """Broken."""

        def chances(self, bet):
            return (0.5, 0.6) if "coin" in bet.stage else None

    with pytest.raises(ff.RunError, match=r"adding up to 1.*class Crooked"):
        ff.run("tic-tac-toe", set={"task": Crooked, "measures": None})


def test_dice_fall_evenly_and_are_never_exploratory():
    game = Pig()
    trace = Engine(game).play(Player.of(random_linear(game, PigTiles())), seeds=np.arange(200), epsilon=0.5)
    rolls = (trace.status == CHANCE) & trace.moved
    assert np.bincount(trace.moves[rolls]) / rolls.sum() == pytest.approx([1 / 6] * 6, abs=0.01)
    assert not trace.explored[rolls].any() and trace.explored.any()
    assert np.array_equal(trace.turns, game.turns(trace.positions))


def test_the_pig_solver_gives_the_published_figures():
    optimal, at_20 = optimal_holds(), np.indices((100, 100, 100))[2] >= 20
    assert win_chances(np.stack([optimal, optimal]), False)[0, 0, 0, 0] == pytest.approx(0.530593, abs=1e-6)
    first, second = win_chances(np.stack([optimal, at_20]), False)[:, 0, 0, 0]
    assert (first + 1 - second) / 2 == pytest.approx(0.540, abs=0.001)


def test_a_contest_rolls_the_dice_and_values_a_roll_as_the_search_does():
    game = Pig()
    hypothesis = random_linear(game, PigTiles())
    contest = ff.wire(Search(extend=True), ff.Context(game)).contest(hypothesis)
    contest.play("roll")
    assert contest.turn() == ff.Contest.CHANCE
    assert {contest.advice().move for _ in range(100)} == set("123456")
    contest.play("5")
    advice = contest.advice()
    found = Engine(game).analyse(Player.of(hypothesis, extend=True), game.read("0,0,5,0 A"))
    assert (contest.turn(), len(advice.candidates)) == (0, 2)
    assert advice.candidates[0].value == pytest.approx(found.value, abs=0.005)


def test_pig_can_be_played_in_the_terminal(cli, tmp_path):
    ff.run("pig", set={"measures": None, "experience.episodes": 50}, out=tmp_path / "pig")
    status, out, _ = cli("play", tmp_path / "pig", "--second", stdin="why\nroll\nundo\nquit\n")
    assert (
        status == 0 and "The agent plays roll" in out and "Chance gives" in out and "The agent played" in out
    )


def test_games_with_dice_or_extra_turns_pass_the_checks():
    check(Gamble, scenarios=["tic-tac-toe"])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_pig_comes_near_to_perfect_play(seed):
    changes = {"measures.vs_random": None, "measures.vs_optimal.points": 0}
    assert 0.49 <= ff.run("pig", seed=seed, set=changes).scores["vs_optimal"].value <= 0.5
