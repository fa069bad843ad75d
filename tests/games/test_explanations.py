"""What a student is shown: critics' explanations, and a game against the agent."""

import numpy as np
import pytest

import fourfold as ff
from fourfold_checkers import Board, Checkers, Mitchell
from fourfold_games import Search
from fourfold_learners import Linear
from fourfold_tictactoe import OpenLines, TicTacToe


def critic_exhibits(scenario, example=None, cycle=1, **changes):
    explanation = ff.explain(scenario, cycle, example=example, set={"measures": None} | changes)
    return {exhibit.title: exhibit for exhibit in explanation.sections[2].exhibits}


def test_checkers_opens_on_a_board_with_black_to_move_whose_features_are_the_books():
    exhibits = critic_exhibits("checkers-lms")
    squares = "".join(line[:15] for line in exhibits["The board b. To move: Black"].text.split("\n")[:8])
    features = {row[0]: row[1] for row in exhibits["Its features"].rows}
    assert [features["bp"], features["rp"]] == [squares.lower().count(letter) for letter in "br"]
    assert [features["bk"], features["rk"]] == [squares.count(letter) for letter in "BR"]
    table, black_won = exhibits["The training value"], any("Black wins" in title for title in exhibits)
    assert table.columns[1] == "value to Black" and table.rows[-1][1] == (100 if black_won else -100)
    assert "In these 64 games, Black scored 47%" in table.note


@pytest.mark.parametrize("view", ["mover", "black"])
def test_the_terms_of_a_lambda_return_add_up_to_its_target(view):
    changes = {"hypothesis.features.view": view, "agent.critic.discount": 0.9, "experience.batch": 4}
    for example in range(1, 60, 7):
        _, *terms, target = critic_exhibits("checkers-td", example, 2, **changes)["The training value"].rows
        assert sum(value for _, value in terms) == pytest.approx(target[1]) or "exploratory" in target[0]


def test_tree_strap_says_where_its_target_came_from():
    changes = {"agent.critic": "tree-strap", "experience.batch": 2}
    assert "search" in critic_exhibits("checkers-td", **changes)["The training value"].rows[-1][0]


def contest(game, features, weights=0.0):
    hypothesis = ff.wire(Linear(features=features, initial=weights), ff.Context(game))
    return ff.wire(Search(), ff.Context(game)).contest(hypothesis)


def test_tic_tac_toe_has_squares_to_click_and_explains_a_win_and_a_draw():
    game = contest(TicTacToe(), OpenLines())
    for move in "1425":
        game.play(move)
    svg = game.picture().svg
    assert all(f'data-square="{square}"' in svg for (square,) in game.moves().values())
    assert [part[0] for part in svg.split('data-square="')[1:] if 'fill="#fff"' not in part] == ["5"]
    winner, other = game.advice().candidates[:2]
    assert (winner.move, winner.value, winner.reason) == ("3", 100, "It ends the game. X wins.")
    assert str(other.value) == "0.0"
    for move in "63798":
        game.play(move)
    assert game.result() == "A draw, as the board is full"


def test_checkers_gives_the_reason_for_a_forced_capture_and_for_a_draw():
    game = contest(Checkers(), Mitchell())
    game.play("11-15")
    assert not game.notice()
    game.play("22-18")
    assert "Black must" in game.notice()
    assert "80 plies" in Checkers().result(Board({1}, {32}, {1, 32}, idle_plies=80))


def test_rounded_shares_add_up():
    for weights in np.random.default_rng(0).normal(size=(20, 7)):
        game = contest(Checkers(), Mitchell(), dict(zip(Mitchell.names, weights.tolist(), strict=True)))
        for one in game.advice().candidates:
            assert sum(round(100 * share) for share in one.shares.values()) == round(100 * one.estimate)
