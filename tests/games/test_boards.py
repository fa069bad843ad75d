"""Games whose rules are written once, on a numpy board."""

import linecache
import random
import xml.etree.ElementTree as ET

import numpy as np
import pytest

import fourfold as ff
from fourfold_games import BoardFeatures, BoardGame, Engine, NTuples, Othello, Pig, perft


def test_othello_has_the_published_numbers_of_paths():
    game = Othello()
    assert [perft(game, game.start(), depth) for depth in range(1, 9)] == [
        *(4, 12, 56, 244, 1_396, 8_200, 55_092, 390_216)
    ]


def test_othello_agrees_with_openspiel():
    spiel, game, rng = pytest.importorskip("pyspiel").load_game("othello"), Othello(), random.Random(0)
    for _ in range(10):
        state, position = spiel.new_initial_state(), game.start()
        while not state.is_terminal():
            moves = sorted(map(state.action_to_string, state.legal_actions()))
            assert game.outcome(position) is None
            assert sorted(map(game.write_move, game.moves(position))) == moves
            state.apply_action(state.string_to_action(move := rng.choice(moves)))
            position = game.play(position, game.read_move(position, move))
        assert game.outcome(position) == state.returns()[game.turn(position)]


@pytest.mark.parametrize("game", [Othello(), Pig()])
def test_positions_read_back_as_people_type_them(game):
    for position in game.positions(Engine(game).wander(np.arange(50), np.arange(50))):
        text = game.write(position)
        for typed in (text, text.lower(), f' "{text}" ', text.replace("/", " | ").replace(",", "; ")):
            assert game.read(typed) == position
        for wrong in ("", text[2:], text[:-1], f"9{'9' * 30},{text[2:]}"):
            with pytest.raises(ff.InputError, match="The start is"):
                game.read(wrong)


def test_a_file_of_positions_may_have_a_title(tmp_path):
    game, file = Othello(), tmp_path / "openings.txt"
    file.write_text(f"My openings, week 3\n\n{game.write(game.start())}\n")
    assert game.read_openings(file) == [game.start()]
    file.write_text(f"../.. Black\n{game.write(game.start())}\n")
    with pytest.raises(ff.InputError, match="line 1"):
        game.read_openings(file)


def test_every_move_has_squares_to_click():
    game = Othello()
    drawing = ET.fromstring(game.picture(game.start()).svg)
    squares = [group.get("data-square") for group in drawing if group.get("data-square")]
    assert len(set(squares)) == 64
    assert [game.squares_of(move) for move in game.moves(game.start())] == [["d3"], ["c4"], ["f5"], ["e6"]]


def test_n_tuples_name_what_is_on_the_board():
    game = Othello()
    features = ff.wire(NTuples(), ff.Context(game))
    names = [features.name_of(feature) for feature in features.extract(game.play(game.start(), (2, 3)))]
    assert len(names) == 2 * 40 + 2 * 25
    assert {"d3-d6 XXX., White to move", "c3-f6 .XO., White to move", "f3-c6 .XX., White to move"} < set(
        names
    )


class Fill(BoardGame):
    """Fill a row of squares. Whoever fills the last one wins."""

    def first_board(self):
        return np.zeros(15, int)

    @staticmethod
    def legal_moves(board, player):
        return [square for square in range(len(board)) if board[square] == 0]

    @staticmethod
    def make_move(board, player, move):
        board[move] = player

    @staticmethod
    def winner(board, player):
        return -player if board.all() else None


def run(task, features="n-tuples"):
    changes = {"task": task, "hypothesis.features": features, "measures": None, "experience.episodes": 2}
    return ff.run("othello", set=changes)


def count_empty(board):
    return len(sorted(board, key=str)) - np.count_nonzero(board)


class Uncompilable(Fill):
    """Broken."""

    @staticmethod
    def winner(board, player):
        return None if count_empty(board) else -player


def test_code_that_numba_cannot_compile_is_shown_with_its_line():
    with pytest.raises(ff.InputError, match="`count_empty` cannot be compiled") as caught:
        run(Uncompilable)
    assert "key=str" in linecache.getline(str(caught.value.file), caught.value.line)
    assert len(str(caught.value)) < 500


class LateSlip(Fill):
    """Broken, but only near the end of a game."""

    @staticmethod
    def make_move(board, player, move):
        board[move + 1000 * (np.count_nonzero(board) > 12)] = player


def test_a_bad_index_in_compiled_rules_names_its_line():
    with pytest.raises(ff.RunError, match=r"IndexError.*class LateSlip") as caught:
        run(LateSlip)
    assert f"line {LateSlip.make_move.__code__.co_firstlineno + 2})" in str(caught.value)


class Scribbles(Fill):
    """Broken."""

    @staticmethod
    def legal_moves(board, player):
        board[0] = player
        return [1]


class Floats(Fill):
    """Broken."""

    def first_board(self):
        return np.zeros(3)


class Repeats(Fill):
    """Broken."""

    @staticmethod
    def make_move(board, player, move):
        board[move] = player
        return True


class TooFew(BoardFeatures):
    """Broken."""

    names = ("one", "two")

    @staticmethod
    def describe(board, player):
        return [1.0]


@pytest.mark.parametrize(
    ("game", "words"), [(Scribbles, "changed the board"), (Floats, "dtype=int"), (Repeats, "extra_turns")]
)
def test_usual_mistakes_are_named(game, words):
    with pytest.raises(ff.RunError, match=f"{words}.*class {game.__name__}"):
        run(game)


def test_features_of_the_wrong_length_are_named():
    with pytest.raises(ff.RunError, match=r"one value for each name.*class TooFew"):
        run(Othello, TooFew)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_othello_learns_to_beat_disc_counting(seed):
    changes = {
        "measures.vs_square_weights": None,
        "measures.vs_discs.points": 0,
        "experience.episodes": 10_000,
    }
    changes["agent.learning_element.rate.episodes"] = 10_000
    assert ff.run("othello", seed=seed, set=changes).scores["vs_discs"].value >= 0.9
