"""Tic-tac-toe's rules, its true values, and what a table learns."""

from collections import Counter
from functools import cache

import pytest

import fourfold as ff
from fourfold_tictactoe import TicTacToe, solve

GAME = TicTacToe()


def test_the_rules_give_the_known_counts():
    @cache
    def endings(position):
        if (outcome := GAME.outcome(position)) is not None:
            return Counter([GAME.players[1 - GAME.turn(position)] if outcome else "draw"])
        return sum((endings(GAME.play(position, move)) for move in GAME.moves(position)), Counter())

    assert endings(GAME.start()) == {"X": 131_184, "O": 77_904, "draw": 46_080}
    assert len(solve(GAME)) == 5478


def test_the_true_values():
    truths = solve(GAME)
    assert truths[GAME.start()] == (0, 9)
    assert truths[GAME.read("XO./.../...")] == (100, 5)
    assert truths[GAME.read("XX./XO./..O")] == (-100, 2)
    assert all(truths[alike] == truths[p] for p in truths for alike in GAME.symmetries(p))


@pytest.mark.parametrize(("symmetric", "width"), [(True, 765), (False, 5478)])
def test_the_tables_size(symmetric, width):
    scenario = ff.Scenario.load("tic-tac-toe", set={"hypothesis.features.symmetric": symmetric})
    assert ff.Run(scenario).hypothesis.features.width == width


def test_a_table_refuses_a_large_game():
    changes = {"hypothesis.features": {"use": "one-hot-positions", "most_positions": 500}}
    with pytest.raises(ff.InputError, match="more than 500 positions"):
        ff.run("checkers-lms", set=changes)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2, 3))])
def test_the_learner_never_loses_to_any_sequence_of_moves(seed):
    run = ff.run("tic-tac-toe", seed=seed, set={"measures.vs_random": None, "measures.sound_moves.points": 0})
    search = run.spare_performer("test")
    player = search.player(run.hypothesis)

    @cache
    def can_lose(position, side):
        if (outcome := GAME.outcome(position)) is not None:
            return outcome < 0 and GAME.turn(position) == side
        moves = GAME.moves(position)
        if GAME.turn(position) == side:  # ties fall by the seed
            moves = {search.engine.analyse(player, position, tie).move for tie in range(4)}
        return any(can_lose(GAME.play(position, move), side) for move in moves)

    assert not can_lose(GAME.start(), 0) and not can_lose(GAME.start(), 1)
    assert run.before["sound_moves"].value < 0.8
    assert run.scores["sound_moves"].value == 1  # so it holds however ties fall
    [plot] = [one for one in run.exhibits() if isinstance(one, ff.Plot) and "distance" in one.title]
    assert max(plot.series["learned"].y) < 5 and max(plot.series["all values 0"].y) > 90


def test_five_features_learn_too():
    changes = {"hypothesis.features": "open-lines", "experience.episodes": 500, "measures.vs_random": None}
    run = ff.run(
        "tic-tac-toe", set=changes | {"agent.learning_element.rate": 0.002, "measures.sound_moves.points": 0}
    )
    assert 0.9 < run.scores["sound_moves"].value < 1


@pytest.mark.parametrize("text", ["X.O/.X./...", "x.o .x. ...", "X-O|-X-|---", "X_O_X____", '"X.O,.X.,..."'])
def test_a_position_as_people_type_it(text):
    assert GAME.read(text) == "X.O.X...."


@pytest.mark.parametrize("text", ["", "X.O", "XXX/.../...", "XXX/OOO/...", "X.O/.Y./..."])
def test_a_bad_position_is_refused(text):
    with pytest.raises(ff.InputError):
        GAME.read(text)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_the_successor_rule_learns_perfect_moves(seed):
    run = ff.run("tic-tac-toe-successor", seed=seed, set={"measures.sound_moves.points": 0})
    assert run.before["sound_moves"].value < 0.75 and run.scores["sound_moves"].value == 1
