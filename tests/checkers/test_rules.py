import random
import xml.etree.ElementTree as ElementTree

import clatsop
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fourfold as ff
from fourfold_checkers import (
    AmbiguousMove,
    Board,
    Checkers,
    IllegalMove,
    ImpossiblePosition,
    InvalidFen,
    InvalidMove,
    Mitchell,
    Patterns,
    Samuel,
)
from fourfold_games import DRAWN, FORCED, LOST, QUIET, Engine, perft

PERFT = [1, 7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564, 85242128]
ORACLE = clatsop.Ruleset.american()


def scattered(rng):
    """Pieces thrown on the board: far more kings and long captures than games have."""
    squares, crowned = rng.sample(range(1, 33), 24), rng.random()
    black, red = set(squares[: rng.randint(1, 12)]), set(squares[12 : 12 + rng.randint(1, 12)])
    kings = (
        {s for s in black | red if rng.random() < crowned} | (black & {29, 30, 31, 32}) | (red & {1, 2, 3, 4})
    )
    return Board(black, red, kings, rng.choice(["Black", "Red"]))


def varied(count):
    rng, game = random.Random(0), Checkers()
    played = Engine(game).wander(np.arange(count // 2) % 150, np.arange(count // 2))
    return game.positions(played) + [scattered(rng) for _ in range(count // 2)]


def as_oracle(board, turn=None):
    masks = (
        sum(1 << (square - 1) for square in squares) for squares in (board.black, board.red, board.kings)
    )
    return (*masks, int((turn or board.turn) == "Black"))


def oracle_children(key):
    return [turn.key for turn in ORACLE.successors(clatsop.Turn.from_tuple(key))]


@pytest.mark.parametrize("depth", range(12))
def test_perft(depth):
    assert perft(Checkers(), Board(), depth) == PERFT[depth]


@pytest.mark.parametrize("count", [2_000, pytest.param(20_000, marks=pytest.mark.slow)])
def test_moves_and_status_agree_with_an_independent_engine(count):
    game = Checkers()
    status = game.rules().status
    for board in varied(count):
        expected = oracle_children(as_oracle(board))
        assert sorted(as_oracle(board.play(move)) for move in board.legal_moves) == sorted(expected), (
            board.fen()
        )
        capture = ORACLE.has_capture(clatsop.Turn.from_tuple(as_oracle(board)))
        assert status(game.items([board]), 0) == (LOST if not expected else FORCED if capture else QUIET)


def test_mitchells_features_agree_with_the_independent_engine():
    game = Checkers()
    for_black, for_mover = (ff.wire(Mitchell(view=view), ff.Context(game)) for view in ("black", "mover"))

    def threatened(board, turn):
        key, prey = as_oracle(board, turn), int(turn == "Black")
        taken = 0
        for child in oracle_children(key):
            taken |= key[prey] & ~child[prey]
        return taken.bit_count()

    for board in varied(1000):
        pairs = [
            (len(board.black), len(board.red)),
            (len(board.black & board.kings), len(board.red & board.kings)),
        ]
        pairs.append((threatened(board, "Black"), threatened(board, "Red")))
        order = 1 if board.turn == "Black" else -1
        assert list(for_black.extract(board).values()) == [1, *(count for pair in pairs for count in pair)]
        assert list(for_mover.extract(board).values()) == [
            1,
            *(count for pair in pairs for count in pair[::order]),
        ]


@pytest.mark.parametrize("features", [Samuel(), Patterns()])
def test_features_see_both_colours_alike_and_stay_within_their_width(features):
    ff.wire(features, ff.Context(Checkers()))
    for board in varied(300):
        red, black, kings = (
            {33 - square for square in squares} for squares in (board.black, board.red, board.kings)
        )
        mirror = Board(black, red, kings, "Red" if board.turn == "Black" else "Black", board.idle_plies)
        row = features.extract(board)
        assert row == features.extract(mirror)
        assert len(row) == features.most
        assert 0 <= min(row) <= max(row) < features.width


def test_features_are_named_for_what_they_see():
    board = Board.from_fen("B:W6,K14:B1,K9")
    patterns, samuel = (ff.wire(features, ff.Context(Checkers())) for features in (Patterns(), Samuel()))
    names = {patterns.name_of(feature) for feature in patterns.extract(board)}
    assert {
        "from 1: m./.t",
        "from 1: m./.t/M./.T",
        "my men, my kings, their men, their kings: 1, 1, 1, 1",
    } <= names
    start = {samuel.name_of(feature): value for feature, value in samuel.extract(Board()).items()}
    assert (
        start["my men"],
        start["their back row"],
        start["my bridge"],
        start["their men in the centre"],
    ) == (12, 4, 1, 2)


def test_a_king_may_jump_in_a_circle_and_its_two_routes_are_ambiguous():
    board = Board.from_fen("B:W6,7,14,15:BK2")
    assert sorted(map(str, board.legal_moves)) == ["2x11x18x9x2", "2x9x18x11x2"]
    assert board.play("2x9x18x11x2").fen() == "W:W:BK2"
    with pytest.raises(AmbiguousMove, match="2x9x18x11x2"):
        board.play("2x2")


def test_crowning_ends_the_move():
    board = Board.from_fen("B:W26,27:B22")
    assert list(map(str, board.legal_moves)) == ["22x31"]
    assert board.play("22x31").fen() == "W:W27:BK31"


def test_eighty_idle_plies_draw_and_a_mans_move_resets_the_count():
    board = Board.from_fen("B:WK32:BK1,12")
    for ply in range(80):
        assert board.outcome() is None
        before, board = board, board.play(["1-5", "32-27", "5-1", "27-32"][ply % 4])
    assert board.outcome().winner is None
    assert Checkers().rules().status(Checkers().items([board]), 0) == DRAWN
    assert Board(before.black, before.red, before.kings, "Black", 79).play("12-16").idle_plies == 0


@pytest.mark.parametrize(
    ("fen", "move", "error", "why"),
    [
        ("B:W21-32:B1-12", "e2-e4", InvalidMove, "not a move"),
        ("B:W21-32:B1-12", "21-17", IllegalMove, "no piece on 21"),
        ("B:W21-32:B1-12", "1-5", IllegalMove, "5 is taken"),
        ("B:W21-32:B1-12", "9-18", IllegalMove, "cannot go"),
        ("B:W14:B1,9", "1-5", IllegalMove, "compulsory"),
        ("B:W14,23:B9", "9x18", IllegalMove, "go on jumping"),
    ],
)
def test_bad_moves_are_explained(fen, move, error, why):
    with pytest.raises(error, match=why):
        Board.from_fen(fen).play(move)


@pytest.mark.parametrize(
    "fen", ["B:W33:B1", "B:W5:B5", "B:W21:B29", "B:W1:B9", "B:W21:B1-13", "B:W:B", "B:W0:B1"]
)
def test_impossible_positions_are_refused(fen):
    with pytest.raises(ImpossiblePosition):
        Board.from_fen(fen)


@pytest.mark.parametrize(
    "fen", ["", "W21:B1", "X:W21:B1", "B:W21:W22", "B:W21,21:B1", "B:W22-21:B1", "B:Wx:B1", "B" * 5000]
)
def test_text_that_is_not_fen_is_refused(fen):
    with pytest.raises(InvalidFen):
        Board.from_fen(fen)


@pytest.mark.parametrize(
    "fen", ["w:wk9,21,22:b1.", " W : B1 : W K9, 21-22 ", '[FEN "W:WK9,21,22,:B1"]', "R:RK9 21 22:B1"]
)
def test_fen_as_people_type_it(fen):
    assert Board.from_fen(fen).fen() == "W:WK9,21,22:B1"


def test_notation_reads_back():
    for board in varied(300):
        assert Board.from_fen(board.fen()).fen() == board.fen()
        assert [board.parse_move(str(move)) for move in board.legal_moves] == board.legal_moves


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"BWK:,-. 01239x²", "B:W", ":B", "21", "12"]), max_size=14).map("".join))
def test_any_text_is_read_or_refused_with_a_message(text):
    try:
        board = Board.from_fen(text)
    except ff.InputError as error:
        assert error.cause
        board = Board()
    assert Board.from_fen(board.fen()) == board
    try:
        assert board.parse_move(text) in board.legal_moves
    except ff.InputError as error:
        assert text.strip() in error.cause


def test_the_picture_has_every_piece():
    svg = ElementTree.fromstring(Board.from_fen("B:WK9,21:B1").svg())
    assert (len(svg.findall(".//{*}circle")), len(svg.findall(".//{*}path"))) == (3, 1)


def test_the_perft_command(cli):
    assert cli("checkers", "perft", 5).out.splitlines()[-1] == "7361"
    assert cli("checkers", "perft", 1, "--fen", "B:W6,7,14,15:BK2").out == "2\n"
    assert cli("checkers", "perft", 1, "--fen", "nonsense").status == 2
