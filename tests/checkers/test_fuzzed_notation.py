"""Seeded properties of the readers of FEN, moves, PDN and openings."""

import contextlib
import random

import numpy as np
import pytest

from fourfold import InputError
from fourfold_checkers import Board, Checkers, parse_pdn, replay_all, write_pdn
from fourfold_games import Engine

SIGNS = [*'BWRKk:;,.-x×"[]{}()/*$%!? \t\n\0²٣0123456789', ""]
TOKENS = [
    *("11-15", "22-18", "15x22", "9 - 13", "c3-d4", "1.", "2...", "...", "1-0", "1/2-1/2", "*", "$3", "!?"),
    *('[Event "A"]', '[FEN "B:W14:B9"]', '[FEN "?:W:B"]', '[GameType "20"]', "/W:W5:B1/", "/x/", "{a}"),
    *("moves", "fen", "B:W14:B9", "# ", "\n", "\n\n", *SIGNS),
]


@pytest.fixture(scope="module")
def boards():
    game = Checkers()
    return game.positions(Engine(game).wander(np.arange(300) % 120, np.arange(300)))


def damaged(text, rng):
    letters = list(text)
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(letters))
        letters[place] = rng.choice(["", letters[place]]) + rng.choice(SIGNS)
    return "".join(letters)


def soup(rng):
    return "".join(token + rng.choice(["", " ", " "]) for token in rng.choices(TOKENS, k=rng.randint(1, 15)))


def test_fen_means_the_same_however_it_is_spelt(boards):
    rng = random.Random(0)
    for board in boards:
        turn, *sides = board.fen().split(":")
        for number, side in enumerate(sides):
            pieces = side[1:].split(",")
            sides[number] = side[0] + rng.choice([",", ", ", " "]).join(rng.sample(pieces, len(pieces)))
        text = rng.choice([":", " : "]).join([turn, *rng.sample(sides, 2)]) + rng.choice(["", "."])
        text = rng.choice(["{}", '"{}"', '[FEN "{}"]']).format(rng.choice([text, text.lower()]))
        assert Board.from_fen(text).fen() == board.fen(), text


def test_damaged_fen_is_refused_or_is_a_position_that_reads_back(boards):
    rng, read = random.Random(1), 0
    for board in boards * 10:
        with contextlib.suppress(InputError):
            other = Board.from_fen(damaged(board.fen(), rng))
            assert Board.from_fen(other.fen()) == other
            read += 1
    assert 0 < read < 10 * len(boards)


def test_a_move_means_the_same_however_it_is_spelt(boards):
    rng = random.Random(2)
    for board in boards:
        for move in board.legal_moves:
            text = rng.choice(["-", "x", "X", "×", ":", " – "]).join(map(str, move.path))
            assert board.parse_move(f" {text}\n") == move


def test_a_damaged_move_is_refused_or_is_legal(boards):
    rng, read = random.Random(3), 0
    for board in boards * 10:
        with contextlib.suppress(InputError):
            assert board.parse_move(damaged(str(rng.choice(board.legal_moves)), rng)) in board.legal_moves
            read += 1
    assert 0 < read < 10 * len(boards)


def test_any_tokens_are_games_that_replay_or_have_a_fault():
    rng, sound = random.Random(4), 0
    for _ in range(3000):
        games = list(parse_pdn(text := soup(rng)))
        records, faults = replay_all(games)
        assert len(records) + len(faults) == len(games), text
        for game in games:
            if game.moves and not game.fault:
                assert list(parse_pdn(write_pdn([game]))) == [game], text
                sound += 1
    assert sound > 50


def test_any_tokens_are_openings_or_are_refused_by_the_files_name(tmp_path):
    rng, path, read = random.Random(5), tmp_path / "openings.txt", 0
    for _ in range(400):
        path.write_text(soup(rng), "utf-8")
        try:
            read += all(isinstance(board, Board) for board in Checkers().read_openings(path))
        except InputError as error:
            assert error.file == path
    assert 0 < read < 400
