"""OpenSpiel's games as tasks, and its MCTS as an opponent."""

import random

import pytest

import fourfold
from fourfold import Context, InputError, wire
from fourfold_checkers import Board, Checkers
from fourfold_games import CHANCE, QUIET, OpenSpiel

pytest.importorskip("pyspiel")


def task(name):
    game = OpenSpiel(game=name)
    return wire(game, Context(game))


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
def test_connect_four_is_learned(seed):
    measures = fourfold.run("connect-four-openspiel", seed=seed, threads=1).result()["measures"]
    assert measures["vs_random"]["value"] >= 0.95
    assert measures["one_ply"]["low"] > measures["one_ply"]["before"] + 0.05  # not by search alone


@pytest.mark.parametrize(
    "name",
    [
        "tic_tac_toe",
        "checkers",
        "chess",
        "mancala",
        "dots_and_boxes",
        "hex(board_size=4)",
        "misere(game=nim())",
    ],
)
def test_turns_alternate_and_positions_read_back(name):
    game, rng = task(name), random.Random(0)
    position, ply = game.start(), 0
    while game.outcome(position) is None:
        move = rng.choice(game.moves(position))
        assert game.read_move(position, game.write_move(move)) == move
        position, ply = game.play(position, move), ply + 1
        assert game.turn(position) == ply % 2
    again = game.read(game.write(position))
    assert (again, game.turn(again), game.outcome(again)) == (position, ply % 2, game.outcome(position))


def test_the_loser_is_to_move():
    game = task("tic_tac_toe")
    assert game.outcome(game.read("0 3 1 4 2")) == -1
    with pytest.raises(InputError, match="no legal action"):
        game.read("[0,0]")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("kuhn_poker", "hides"),
        ("matrix_rps", "same time"),
        ("catch", "1 player"),
        ("quoridor(players=3)", "3 players"),
        ("conect_four", "connect_four"),
        ("hex(size=3)", "cannot load"),
        ("hex(", "cannot load"),
        ("go(board_size=99999)", "over 1,000"),
        ("hex(board_size=40)", "smaller board"),
        ("efg_game(filename=game.efg)", "read files"),
        ("misere(game=efg_game(filename=game.efg))", "read files"),
    ],
)
def test_other_games_are_refused(name, words):
    with pytest.raises(InputError, match=words):
        task(name)


def test_our_checkers_moves_are_openspiels():
    game, rng = Checkers(), random.Random(0)
    for _ in range(10):
        board, state = Board(), game.spiel_game().new_initial_state()
        while not state.is_terminal():
            routes = {move: game.spiel_actions(state, move) for move in board.legal_moves}
            assert {actions[0] for actions in routes.values()} == set(state.legal_actions())
            move = rng.choice(board.legal_moves)
            for action in routes[move]:
                state.apply_action(action)
            board = board.play(move)
        assert (board.outcome() is not None) == any(state.returns())


@pytest.mark.parametrize("scenario", ["checkers-lms", "connect-four-openspiel"])
def test_mcts_beats_an_agent_that_knows_nothing(scenario):
    match = "{use: tournament, opponent: {use: mcts, simulations: 60}, games: 6, points: 0}"
    changes = ["experience.episodes=0", f"measures.mcts={match}"]
    score = fourfold.run(scenario, set=changes, threads=1).result()["measures"]["mcts"]
    assert score["value"] == score["before"] < 0.2


def test_practice_against_mcts():
    changes = ["experience.episodes=4", "agent.performance_element.opponent={use: mcts, simulations: 5}"]
    assert fourfold.run("checkers-lms", set=changes, threads=1).hypothesis.parameters().any()


def test_backgammon_has_dice_doubles_and_an_mcts_opponent():
    changes = {"experience.episodes": 2, "measures.vs_random": None}
    changes["measures.vs_mcts"] = {"use": "tournament", "games": 2, "points": 0, "plies": 0}
    changes["measures.vs_mcts"]["opponent"] = {"use": "mcts", "simulations": 2}
    run = fourfold.Run(fourfold.Scenario.load("backgammon-openspiel", set=changes))
    [trace] = [message for message in run.messages() if isinstance(message, fourfold.Trace)]
    game, positions = run.task, trace.positions[: trace.first[1]]
    assert [one.state.is_chance_node() for one in positions] == (
        trace.status[: len(positions)] == CHANCE
    ).tolist()
    decides = trace.status == QUIET
    assert (decides[1:] & decides[:-1] & (trace.turns[1:] == trace.turns[:-1])).any()  # doubles
    assert trace.results[0] == positions[-1].state.returns()[0]
    assert all(game.read(game.write(one)).turn == one.turn for one in positions[::9])
    assert run.scores["vs_mcts"].n == 2


@pytest.mark.slow
def test_backgammon_learns_to_beat_random_play():
    run = fourfold.run(
        "backgammon-openspiel", set={"experience.episodes": 200, "measures.vs_random.games": 100}
    )
    assert run.scores["vs_random"].value >= 0.9
