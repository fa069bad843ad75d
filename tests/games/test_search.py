from typing import NamedTuple

import numpy as np
import pytest

import fourfold as ff
from fourfold_checkers import Board, Checkers, Mitchell
from fourfold_games import WIN, Engine, Game, GameFeatures, Minimax, Player, Search, minimax
from fourfold_learners import Linear

WEIGHTS = {"bias": 0.3, "bp": 10.1, "rp": -9.7, "bk": 5.3, "rk": -4.9, "bt": 3.1, "rt": -1.3}
MATERIAL = {"bp": 1, "rp": -1, "bk": 0.5, "rk": -0.5}


def linear(game, features, weights):
    return ff.wire(Linear(features=features, initial=weights), ff.Context(game))


@pytest.fixture(scope="module")
def engine():
    return Engine(Checkers())


@pytest.fixture(scope="module")
def hypothesis(engine):
    return linear(engine.game, Mitchell(), WEIGHTS)


def boards(engine, count, seed=0):
    rng = np.random.default_rng(seed)
    return engine.game.positions(engine.wander(rng.integers(0, 120, count), rng.integers(2**60, size=count)))


def oracle(board, depth, extend, hypothesis):
    def V(board):
        return sum(hypothesis.weights[k, 0] * t for k, t in hypothesis.features.extract(board).items())

    return minimax(hypothesis.context.task, board, depth, V, extend)


@pytest.mark.parametrize(
    ("depth", "extend", "count"), [(1, False, 60), (1, True, 60), (2, True, 30), (3, False, 15), (4, True, 5)]
)
def test_search_returns_plain_minimax_value_and_a_move_that_has_it(engine, hypothesis, depth, extend, count):
    for board in boards(engine, count, seed=depth):
        found = engine.analyse(Player.of(hypothesis, depth=depth, extend=extend), board)
        value = oracle(board, depth, extend, hypothesis)
        assert found.value == pytest.approx(value)
        assert -oracle(board.play(found.move), depth - 1, extend, hypothesis) == pytest.approx(value)


def test_the_minimax_element_finds_what_alpha_beta_finds(engine, hypothesis):
    plain, fast = (ff.wire(cls(depth=3, extend=True), ff.Context(engine.game)) for cls in (Minimax, Search))
    for board in boards(engine, 8):
        found = [engine.analyse(element.player(hypothesis), board) for element in (plain, fast)]
        assert found[0].value == pytest.approx(found[1].value)
        assert found[0].depth == 3


def test_minimax_never_loses_at_nim_and_can_be_measured():
    changes = {"task": Nim, "measures.sound_moves": None, "experience.episodes": 2}
    changes |= {"agent.performance_element": {"use": "minimax", "depth": 10}, "measures.vs_random.games": 10}
    assert ff.run("tic-tac-toe", set=changes).scores["vs_random"].value >= 0.9


def test_enhancements_keep_the_value_and_save_most_of_the_work(engine, hypothesis):
    nodes = np.zeros(2)
    for board in boards(engine, 150):
        found = [
            engine.analyse(Player.of(hypothesis, depth=8, extend=True, enhance=on), board)
            for on in (True, False)
        ]
        assert found[0].value == found[1].value
        nodes += [one.nodes for one in found]
    assert nodes[0] < nodes[1] / 2


def test_the_principal_variation_ends_at_the_value(engine, hypothesis):
    player = Player.of(hypothesis, depth=5, extend=True)
    for board in boards(engine, 20):
        found = engine.analyse(player, board)
        line = engine.principal_variation(player, board, found)
        for move in line:
            board = board.play(move)
        if not board.outcome():
            assert len(line) >= 5
            assert (-1) ** len(line) * oracle(board, 0, False, hypothesis) == pytest.approx(found.value)


def test_it_takes_the_quicker_win(engine, hypothesis):
    board = Board.from_fen("B:W5:BK1,K10,K14")  # Red's man is blocked unless the king on 1 moves
    for seed in range(20):
        move = engine.analyse(Player.of(hypothesis, depth=7), board, seed).move
        assert board.play(move).outcome().winner == "Black"


def test_progress_keeps_the_leader_from_repeating_positions(engine):
    game = engine.game
    starts = np.repeat(game.items([Board.from_fen("B:WK28:BK1,K2,K3")]), 10)

    class Corners(GameFeatures):  # a fixed liking for some squares, so that a player shuffles between them
        names = ("lead", "liking")

        def extract(self, board):
            sign = 1 if board.turn == "Black" else -1
            return [sign * (len(board.black) - len(board.red)), sign * sum(s * 7 % 11 for s in board.black)]

    judge, repeats = linear(game, Corners(), {"lead": 10, "liking": 0.01}), []
    for progress in (False, True):
        player = Player.of(judge, depth=1, extend=True, progress=progress)
        how = {"seeds": np.arange(10), "starts": starts, "sides": np.zeros(10, int), "limit": 38}
        chosen = [
            engine.keys(one.positions[1::2].copy()) for one in engine.play(player, player, **how).games()
        ]
        repeats.append(sum(len(keys) - len(set(keys)) for keys in chosen))
    assert repeats[0] > 20
    assert repeats[1] == 0


def test_with_time_to_spare_a_search_deepens_until_it_finds_the_win(engine, hypothesis):
    two_kings_against_one = Board.from_fen("B:WK32:BK14,K15")
    found = engine.analyse(Player.of(hypothesis, seconds=3600), two_kings_against_one)
    assert found.depth > 4 and found.value > WIN / 2


def test_a_search_that_runs_out_of_time_still_has_a_move(engine, hypothesis):
    found = engine.analyse(Player.of(hypothesis, seconds=0.001), Board())
    assert found.depth >= 1 and found.move in Board().legal_moves


def test_ties_fall_evenly(engine):
    player = Player.of(linear(engine.game, Mitchell(), 0.0))
    trace = engine.play(player, seeds=np.arange(7000), limit=1)
    assert np.bincount(trace.moves[::2]) == pytest.approx([1000] * 7, rel=0.12)


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_plain_python_plays_the_same_moves_as_compiled_code(engine, hypothesis, depth):
    class PlainMitchell(GameFeatures):
        names = Mitchell.names

        def extract(self, board):
            return hypothesis.features.extract(board)

    class PlainCheckers(Checkers):
        items, position, turns, rules = Game.items, Game.position, Game.turns, Game.rules

    traces = []
    for game, features in (
        (engine.game, Mitchell()),
        (engine.game, PlainMitchell()),
        (PlainCheckers(), PlainMitchell()),
    ):
        player = Player.of(linear(game, features, WEIGHTS), depth=depth, extend=True, progress=True)
        traces.append(Engine(game).play(player, seeds=np.arange(2), epsilon=0.2, limit=100 // depth**2))
    for trace in traces[1:]:
        assert trace.moves.tolist() == traces[0].moves.tolist()
        np.testing.assert_array_equal(trace.values, traces[0].values)


def test_threads_and_record_sizes_leave_the_games_the_same(engine, hypothesis, monkeypatch):
    how = {"seeds": np.arange(40), "epsilon": 0.1, "features": hypothesis.features}
    player = Player.of(hypothesis, depth=4, extend=True)
    alone = engine.play(player, **how)
    monkeypatch.setattr("fourfold_games.engine.match.PLIES_PER_GAME", 2)
    shared = Engine(engine.game, threads=3).play(player, **how)
    for name in ("first", "moves", "positions", "explored"):
        assert np.array_equal(getattr(alone, name), getattr(shared, name))
    assert np.array_equal(alone.seen.values, shared.seen.values)
    assert np.array_equal(alone.rows.to_dense(), shared.rows.to_dense())


class Pile(NamedTuple):
    stones: int
    player: int


class Nim(Game):
    """Take one to three stones; whoever takes the last wins."""

    def start(self):
        return Pile(10, 0)

    def turn(self, pile):
        return pile.player

    def moves(self, pile):
        return range(1, min(3, pile.stones) + 1)

    def play(self, pile, move):
        return Pile(pile.stones - move, 1 - pile.player)

    def outcome(self, pile):
        return None if pile.stones else -1


class Stones(GameFeatures):
    """One weight for each size of pile."""

    names = tuple(map(str, range(11)))

    def extract(self, pile):
        return {pile.stones: 1.0}


@pytest.mark.parametrize("critic", ["successor", "lambda-return", "tree-strap"])
@pytest.mark.parametrize("generator", ["random-openings", "largest-errors"])
def test_a_game_in_plain_python_learns_its_known_strategy(critic, generator, tmp_path):
    changes = {
        "task": "nim",
        "hypothesis.features": "stones",
        "measures.vs_material": None,
        "measures.vs_random.games": 20,
    }
    changes |= {"experience": {"episodes": 400, "batch": 4}, "agent.learning_element.rate": 0.2}
    changes |= {"agent.critic": critic, "agent.problem_generator": {"use": generator, "explore": 0.2}}
    ff.run("checkers-lms", set=changes, plugins=[Nim, Stones], out=tmp_path / "run")
    agent = ff.open_agent(tmp_path / "run", plugins=[Nim, Stones])
    assert agent.predict("[5,0]\n[6,1]\n[7,0]\n[10,0]\n[0,1]") == ["1", "2", "3", "2", "none"]


def test_advice_splits_each_candidate_by_feature(engine, hypothesis):
    contest = ff.wire(Search(depth=3, extend=True), ff.Context(engine.game)).contest(hypothesis)
    contest.play("11-15")
    advice = contest.advice()
    assert {one.move for one in advice.candidates} == set(contest.moves())
    assert advice.candidates[0].value == pytest.approx(max(one.value for one in advice.candidates))
    for one in advice.candidates:
        assert sum(one.shares.values()) == pytest.approx(one.estimate)
        assert one.shares["bp"] == pytest.approx(-12 * WEIGHTS["bp"], abs=0.05)
    assert "Values are to Red" in advice.note and "from the side of Black" in advice.note
    assert advice.meanings["bk"] == "kings of the player to move"
    assert contest.moves()["22-18"] == ["22", "18"]


@pytest.mark.parametrize("entries", [2, 2**6])
def test_a_crowded_transposition_table_keeps_the_move_and_its_value(engine, hypothesis, monkeypatch, entries):
    monkeypatch.setattr("fourfold_games.engine.match.SMALL_TABLE", entries)
    player = Player.of(hypothesis, depth=7, extend=True)
    for board in boards(engine, 40):
        found = engine.analyse(player, board)
        assert found.value == engine.analyse(player.but(enhance=False), board).value
        if not (child := board.play(found.move)).outcome():
            assert -engine.analyse(player.but(depth=6, enhance=False), child).value == found.value
