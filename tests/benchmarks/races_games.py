"""Games: learning and perft against OpenSpiel, and search and PDN against py-draughts.

This file is also the peers' script, so it imports Fourfold late. To play a run against py-draughts at equal
time a move: python tests/benchmarks/races_games.py match RUN
"""

import importlib
import json
import math
import random
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from harness import PEERS_PYTHON, Race, fourfold, has_peer, python, timed

UNMEASURED = {"measures": None}
SECONDS_A_MOVE = 0.05
MATCH_GAMES, OPENING_PLIES = 40, 4


# checkers-lms, written plainly on OpenSpiel.

PIECES = ("o8", "+*")  # each player's man and king, as it prints them


def whole_moves(state):
    """OpenSpiel makes each jump a move of its own; a move is the whole sequence."""
    for action in state.legal_actions():
        child = state.child(action)
        if not child.is_terminal() and child.current_player() == state.current_player():
            yield from whole_moves(child)
        else:
            yield child


def must_capture(state):
    return state.legal_actions()[0] % 2 == 1


def threats(rows, player):
    """The enemy pieces that a player could take on its next turn."""
    man, king = PIECES[player]
    taken = set()

    def jump(row, column, steps, seen):
        for down, across in steps:
            over, beyond = (row + down, column + across), (row + 2 * down, column + 2 * across)
            inside = 0 <= beyond[0] < 8 and 0 <= beyond[1] < 8
            if (
                inside
                and rows[over[0]][over[1]] in PIECES[1 - player]
                and rows[beyond[0]][beyond[1]] == "."
                and over not in seen
            ):
                taken.add(over)
                jump(*beyond, steps, seen | {over})

    forward = 1 if player else -1
    steps = {man: [(forward, -1), (forward, 1)], king: [(1, -1), (1, 1), (-1, -1), (-1, 1)]}
    for row, line in enumerate(rows):
        for column, piece in enumerate(line):
            if piece in steps:
                jump(row, column, steps[piece], frozenset())
    return len(taken)


def mitchell(state):
    rows = [line[1:] for line in str(state).splitlines()[:8]]
    text, mover = "".join(rows), state.current_player()
    men, kings, their_men, their_kings = map(text.count, PIECES[mover] + PIECES[1 - mover])
    mine = threats(rows, mover) if must_capture(state) else 0
    return [1, men + kings, their_men + their_kings, kings, their_kings, mine, threats(rows, 1 - mover)]


def peer_learn(games, rate=1e-4, explore=0.02):
    """The plies that it played."""
    import pyspiel

    game, rng, weights, plies = pyspiel.load_game("checkers"), random.Random(0), [0.0] * 7, 0

    def value(features):
        return sum(w * t for w, t in zip(weights, features, strict=True))

    def search(children, mover, alpha=-math.inf, beta=math.inf):
        """One ply of alpha-beta, and on while captures are forced: the best value and child."""
        best = -math.inf, None
        for child in children:
            if child.is_terminal():
                worth = 100 * child.returns()[mover]
            elif must_capture(child):
                worth = -search(whole_moves(child), 1 - mover, -beta, -max(alpha, best[0]))[0]
            else:
                worth = -value(mitchell(child))
            if worth > best[0]:
                best = worth, child
            if worth >= beta:
                break
        return best

    for _ in range(games):
        states, explored = [game.new_initial_state()], []
        for _ in range(rng.randint(0, 6)):
            states[0] = rng.choice(list(whole_moves(states[0])))
        while not states[-1].is_terminal():
            children = list(whole_moves(states[-1]))
            rng.shuffle(children)
            explored.append(rng.random() < explore)
            at_once = explored[-1] or len(children) == 1
            states.append(children[0] if at_once else search(children, states[-1].current_player())[1])
        plies += len(explored)
        rows = [mitchell(state) for state in states[:-1]]
        results = [100 * states[-1].returns()[state.current_player()] for state in states[:-1][-2:]]
        for ply, target in enumerate([*map(value, rows[2:]), *results]):
            if not any(explored[ply : ply + 2]):
                error = target - value(rows[ply])
                weights = [w + rate * t * error for w, t in zip(weights, rows[ply], strict=True)]
    return plies


def peer_perft(state, depth):
    return sum(peer_perft(child, depth - 1) if depth > 1 else 1 for child in whole_moves(state))


# py-draughts, in a second process that answers one question a line.


def serve():
    import draughts
    from loguru import logger

    logger.remove()

    class ForcedCaptures(draughts.AmericanBoard):
        @property
        def legal_moves(self):
            moves = list(super().legal_moves)
            return [move for move in moves if move.captured_list] or moves

    def new_engine(depth, seconds):
        nonlocal engine
        engine = draughts.SimpleEngine(depth_limit=depth, time_limit=seconds)

    def moves(fens):
        """Each position's move, and the nodes that were searched for it."""
        found = []
        for fen in fens:
            path = engine.get_best_move(ForcedCaptures.from_fen(fen)).square_list
            found.append(("-".join(str(square + 1) for square in path), engine.nodes))
        return found

    def replay(path):
        """Its board starts with White, so each game gets the English start as a FEN."""
        legal = 0
        for game in re.split(r"\n\s*\n(?=\[)", Path(path).read_text(encoding="utf-8")):
            try:
                draughts.AmericanBoard.from_pdn('[FEN "B:W21-32:B1-12"]\n' + game)
                legal += 1
            except ValueError:
                pass
        return legal

    engine, answers = None, {"new_engine": new_engine, "moves": moves, "replay": replay}
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(answers[name](*arguments)), flush=True)


@contextmanager
def py_draughts():
    command = [PEERS_PYTHON, __file__, "serve"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:

        def ask(*question):
            print(json.dumps(question), file=peer.stdin, flush=True)
            return json.loads(peer.stdout.readline())

        yield ask


# The races.


def train(scenario, episodes, changes=None, threads=1, **how):
    import fourfold as ff

    changes = UNMEASURED | {"experience.episodes": episodes} | (changes or {})
    return ff.run(scenario, set=changes, threads=threads, **how)


def searcher(agent):
    search = agent.spare_performer("race")
    return search.engine, search.player(agent.hypothesis)


def boards(engine, count):
    """Positions from 6 to 45 random plies into a game, where there is a choice of moves."""
    import numpy as np

    drawn = engine.game.positions(engine.wander(6 + np.arange(2 * count) % 40, np.arange(2 * count)))
    return [board for board in drawn if len(board.legal_moves) > 1][:count]


def learning():
    theirs, their_plies = timed(lambda: peer_learn(100), 2)
    train("checkers-lms", 64)
    for games, repeats in ((10_000, 3), (100_000, 1)):
        ours, run = timed(lambda games=games: train("checkers-lms", games), repeats)
        plies = run.clock.steps
        speeds = f"{plies / ours:,.0f} and {their_plies / theirs:,.0f} plies/s"
        work = f"checkers-lms, {games:,} games"
        yield Race(work, "the same learner on OpenSpiel", ours, theirs * plies / their_plies, speeds)
    ours = fourfold(
        "run", "checkers-lms", "--threads", 1, "--set", "experience.episodes=320", "--set", "measures=null"
    )
    theirs = python(Path(__file__).resolve(), "learn", 320)
    yield Race("checkers-lms, 320 games, as a command", "that learner's script", ours.seconds, theirs.seconds)


def counting():
    import pyspiel

    from fourfold_checkers import Board, Checkers
    from fourfold_games import perft

    theirs, their_leaves = timed(lambda: peer_perft(pyspiel.load_game("checkers").new_initial_state(), 7))
    assert their_leaves == perft(Checkers(), Board(), 7)
    ours, leaves = timed(lambda: perft(Checkers(), Board(), 11))
    speeds = f"{leaves / ours:,.0f} and {their_leaves / theirs:,.0f} leaves/s"
    yield Race("checkers perft to depth 11", "OpenSpiel", ours, theirs * leaves / their_leaves, speeds)


def two_threads():
    deep = {"agent.performance_element.depth": 4}
    (ours, shared), (theirs, alone) = (
        timed(lambda n=n: train("checkers-lms", 1024, deep, n)) for n in (2, 1)
    )
    assert shared.hypothesis.weights.tobytes() == alone.hypothesis.weights.tobytes()
    yield Race("checkers at depth 4 on two threads", "one thread", ours, theirs, "the same weights")


def enhancements(agent):
    engine, player = searcher(agent)
    positions, seconds, depths = boards(engine, 30), [], []
    for one in (player, player.but(enhance=False)):
        seconds.append(timed(lambda p=one: [engine.analyse(p.at_depth(11), b) for b in positions], 1)[0])
        found = [engine.analyse(one.but(seconds=0.1), board) for board in positions]
        undecided = [each.depth for each in found if abs(each.value) < 100]
        depths.append(sum(undecided) / len(undecided))
    reached = "{:.1f} and {:.1f} plies deep in 0.1 s".format(*depths)
    yield Race("searching 30 checkers positions to depth 11", "plain alpha-beta", *seconds, reached)


def compiling_a_game():
    sys.path.insert(0, str(Path(__file__).parents[2] / "docs/connect-four"))
    plugins = [importlib.import_module("connect_four")]
    for depth, games in ((1, 4000), (4, 200)):
        how = games, {"agent.performance_element.depth": depth}
        ours, _ = timed(lambda how=how: train("connect-four-bitboards", *how, plugins=plugins))
        theirs, _ = timed(lambda how=how: train("connect-four", *how, plugins=plugins))
        work = f"Connect Four on bitboards, {games} games at depth {depth}"
        yield Race(work, "the tutorial's, on a numpy board", ours, theirs, "the same weights")


def othello():
    """The same rules, n-tuples and search, compiled from a numpy board and as plain Python on tuples."""
    import numpy as np
    from plain_othello import PlainOthello, PlainTuples

    import fourfold as ff
    from fourfold_games import Engine, NTuples, Othello, Player
    from fourfold_learners import Linear

    figures = []
    for game, features in ((Othello(), NTuples()), (PlainOthello(), PlainTuples())):
        hypothesis = ff.wire(Linear(features=features), ff.Context(game))
        hypothesis.weights[:] = np.random.default_rng(0).normal(size=hypothesis.weights.shape)
        engine, player = Engine(game), Player.of(hypothesis, depth=3)
        figures.append(timed(lambda e=engine, p=player: e.play(p, seeds=np.arange(2)), 2))
    (ours, compiled), (theirs, plain) = figures
    assert compiled.moves.tolist() == plain.moves.tolist()
    speeds = f"{compiled.nodes / ours:,.0f} and {plain.nodes / theirs:,.0f} nodes/s; the same moves"
    yield Race("Othello, two games at depth 3", "the same rules in plain Python", ours, theirs, speeds)


def searching(ask, agents):
    positions = boards(searcher(agents["Mitchell's"])[0], 40)
    ask("new_engine", 60, SECONDS_A_MOVE)
    theirs, found = timed(lambda: ask("moves", [board.fen() for board in positions]), 1)
    their_nodes = sum(nodes for _, nodes in found)
    for name, agent in agents.items():
        engine, player = searcher(agent)
        player = player.but(seconds=SECONDS_A_MOVE)
        ours, nodes = timed(lambda e=engine, p=player: sum(e.analyse(p, b).nodes for b in positions), 1)
        speeds = f"{nodes / ours:,.0f} and {their_nodes / theirs:,.0f} nodes/s"
        work = f"checkers search with {name} features"
        yield Race(work, "py-draughts", ours, theirs * nodes / their_nodes, speeds)


def predicting(ask, agent):
    ask("new_engine", 1, None)
    for count in (1, 10_000):
        fens = [board.fen() for board in boards(searcher(agent)[0], count)]
        ours, _ = timed(lambda fens=fens: agent.predict("\n".join(fens)))
        theirs, _ = timed(lambda fens=fens: ask("moves", fens), 1 if count > 1 else 3)
        yield Race(f"predict at depth 1, checkers positions: {count:,}", "py-draughts", ours, theirs)


def replaying(ask):
    import fourfold as ff
    from fourfold_checkers import CheckersRecords, read_pdn, replay_all

    text = ff.read_text(CheckersRecords().default_records())
    for copies, work in ((1, "replaying Tinsley's games"), (10, "replaying them ten times over")):
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "games.pdn")).write_text(f"{text}\n\n" * copies, "utf-8")
            ours, (legal, _) = timed(lambda path=path: replay_all(read_pdn(path)), 2)
            theirs, their_legal = timed(lambda path=path: ask("replay", str(path)), 1)
        yield Race(work, "py-draughts", ours, theirs, f"{len(legal):,} and {their_legal:,} games")


def races():
    yield from learning()
    yield from counting()
    yield from two_threads()
    agents = {"Mitchell's": train("checkers-lms", 2000), "pattern": train("checkers-strong", 10_000)}
    yield from enhancements(agents["pattern"])
    yield from compiling_a_game()
    yield from othello()
    if not has_peer("py-draughts"):
        return
    with py_draughts() as ask:
        yield from searching(ask, agents)
        yield from predicting(ask, agents["Mitchell's"])
        yield from replaying(ask)


def play_one(ask, engine, player, board, colour):
    """Fourfold's score in a game against py-draughts."""
    ask("new_engine", 60, SECONDS_A_MOVE)
    past = []
    while (outcome := board.outcome()) is None:
        if len(board.legal_moves) == 1:
            move = board.legal_moves[0]
        elif board.turn == colour:
            move = engine.analyse(player, board, past=past).move
        else:
            [(move, _)] = ask("moves", [board.fen()])
        past.append(board)
        board = board.play(move)
    return 0.5 if outcome.winner is None else float(outcome.winner == colour)


def match(run, games=MATCH_GAMES):
    import numpy as np

    from fourfold import Score, open_agent

    engine, player = searcher(open_agent(run, threads=1))
    player, pairs = player.but(seconds=SECONDS_A_MOVE), int(games) // 2
    openings = engine.game.positions(engine.wander(np.full(pairs, OPENING_PLIES), np.arange(pairs) + 2**40))
    with py_draughts() as ask:
        scores = [
            play_one(ask, engine, player, board, side) for board in openings for side in ("Black", "Red")
        ]
    tally = "{} wins, {} draws, {} losses".format(*map(scores.count, (1, 0.5, 0)))
    print(f"{Score.of_fraction(np.mean(scores), len(scores))}: {tally}")


if __name__ == "__main__":
    command, *arguments = sys.argv[1:]
    {"match": match, "serve": serve, "learn": lambda games: peer_learn(int(games))}[command](*arguments)
