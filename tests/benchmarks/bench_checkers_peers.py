"""A learned checkers player against OpenSpiel's MCTS and py-draughts, and the speed of reading PDN.

    python tests/benchmarks/bench_checkers_peers.py RUN --peer-python PEER/bin/python [--pdn tinsley.pdn]

py-draughts is under the GPL and is no dependency. Install it in an environment of its own, PEER: this script
runs there too, as a second process that answers one question a line.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

OPENING_PLIES = 4


def serve():
    """py-draughts' side."""
    import draughts
    from loguru import logger

    logger.remove()

    class ForcedCaptures(draughts.AmericanBoard):
        @property
        def legal_moves(self):
            moves = list(super().legal_moves)
            return [move for move in moves if move.captured_list] or moves

    def move(fen, seconds, new_game):
        nonlocal engine
        engine = draughts.SimpleEngine(depth_limit=60, time_limit=seconds) if new_game else engine
        board, began = ForcedCaptures.from_fen(fen), time.process_time()
        path = [square + 1 for square in engine.get_best_move(board).square_list]
        return "-".join(map(str, path)), engine.nodes, time.process_time() - began

    def read(path):
        """Its board starts with White, so each game gets the English start as a FEN."""
        began, read = time.process_time(), 0
        for game in re.split(r"\n\s*\n(?=\[)", Path(path).read_text(encoding="utf-8")):
            try:
                draughts.AmericanBoard.from_pdn('[FEN "B:W21-32:B1-12"]\n' + game)
                read += 1
            except ValueError:
                pass
        return read, time.process_time() - began

    engine = None
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps({"move": move, "read": read}[name](*arguments)), flush=True)


def ask(peer, *question):
    print(json.dumps(question), file=peer.stdin, flush=True)
    return json.loads(peer.stdout.readline())


def against_mcts(options):
    from fourfold import open_agent

    opponent = {"use": "mcts", "simulations": options.simulations}
    measure = {"use": "tournament", "opponent": opponent, "games": options.mcts_games, "depth": options.depth}
    changes = [f"measures.mcts={json.dumps(measure)}", *options.set]
    score = open_agent(options.run, set=changes, threads=1).measure("mcts")
    print(f"MCTS with {options.simulations:,} simulations, at depth {options.depth}: {score} {score.details}")


def against_py_draughts(options, peer):
    import numpy as np

    from fourfold import Score, open_agent

    agent = open_agent(options.run, set=options.set, threads=1)
    search = agent.spare_performer("benchmark")
    engine, player = search.engine, search.player(agent.hypothesis).but(seconds=options.seconds)
    pairs = options.games // 2
    openings = agent.task.positions(engine.wander(np.full(pairs, OPENING_PLIES), np.arange(pairs) + 2**40))
    results, ours, theirs = [], Counter(), Counter()
    for number in range(2 * pairs):
        board, colour = openings[number // 2], agent.task.players[number % 2]
        past, new_game = [], True
        while (outcome := board.outcome()) is None:
            if len(board.legal_moves) == 1:
                move = board.legal_moves[0]
            elif board.turn == colour:
                began = time.process_time()
                move, _, depth, nodes = engine.analyse(player, board, number, past)[:4]
                ours.update(moves=1, nodes=nodes, depth=depth, seconds=time.process_time() - began)
            else:
                move, nodes, seconds = ask(peer, "move", board.fen(), options.seconds, new_game)
                theirs.update(moves=1, nodes=nodes, seconds=seconds)
                new_game = False
            past.append(board)
            board = board.play(move)
        results.append(0.5 if outcome.winner is None else float(outcome.winner == colour))
        print(f"game {number + 1}: {results[-1]}", file=sys.stderr)
    tally = "{} wins, {} draws, {} losses".format(*map(results.count, (1, 0.5, 0)))
    score = Score.of_fraction(np.mean(results), len(results))
    print(f"py-draughts at {options.seconds} s a move: {score}, {tally}")
    for name, used in (("Fourfold", ours), ("py-draughts", theirs)):
        speed, each = used["nodes"] / used["seconds"], used["seconds"] / used["moves"]
        print(f"  {name}: {speed:,.0f} nodes a CPU second; {each:.3f} CPU seconds a move")
    print(
        f"  ratio of speeds: {ours['nodes'] / ours['seconds'] / (theirs['nodes'] / theirs['seconds']):,.0f}"
    )


def reading(path, peer):
    from fourfold_checkers import read_pdn, replay_all

    replay_all(read_pdn(path))  # loads the kernels
    began = time.process_time()
    legal, _ = replay_all(read_pdn(path))
    ours, (read, theirs) = time.process_time() - began, ask(peer, "read", str(path))
    print(f"{path.name}: Fourfold replays {len(legal)} games in {ours:.2f} CPU seconds")
    print(f"  py-draughts replays {read} in {theirs:.2f}: {theirs / ours:.1f} times as long")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("run", type=Path)
    parser.add_argument("--set", action="append", default=[], help="a change to the run's scenario")
    parser.add_argument("--mcts-games", type=int, default=100, help="0 skips MCTS")
    parser.add_argument("--simulations", type=int, default=1000)
    parser.add_argument("--depth", type=int, default=4, help="the agent's, against MCTS")
    parser.add_argument("--peer-python", help="a Python that has py-draughts")
    parser.add_argument("--games", type=int, default=40, help="against py-draughts; 0 skips it")
    parser.add_argument("--seconds", type=float, default=0.1, help="for a move, on both sides")
    parser.add_argument("--pdn", type=Path, help="a file whose reading to time")
    options = parser.parse_args()
    if options.mcts_games:
        against_mcts(options)
    if not options.peer_python:
        print("py-draughts is skipped: give --peer-python")
        return
    command = [options.peer_python, __file__, "--serve"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        if options.pdn:
            reading(options.pdn, peer)
        if options.games:
            against_py_draughts(options, peer)


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
