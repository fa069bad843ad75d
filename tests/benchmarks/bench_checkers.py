"""Checkers against OpenSpiel: learning through the real loop, and perft. Also threads, and depth.

Run by hand: python tests/benchmarks/bench_checkers.py
"""

import random
import time

import numpy as np
import pyspiel

import fourfold as ff
from fourfold_checkers import Board, Checkers
from fourfold_games import Engine, perft

UNMEASURED = {"measures.vs_random": None, "measures.vs_material": None}
PEER = pyspiel.load_game("checkers")


def whole_moves(state):
    """OpenSpiel makes each jump a move of its own; a move is the whole sequence."""
    for action in state.legal_actions():
        child = state.child(action)
        if not child.is_terminal() and child.current_player() == state.current_player():
            yield from whole_moves(child)
        else:
            yield child


def peer_perft(state, depth):
    return sum(peer_perft(child, depth - 1) if depth > 1 else 1 for child in whole_moves(state))


# The same learner, written plainly on OpenSpiel. Each player's man and king, as it prints them:
PIECES = ("o8", "+*")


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


def peer_features(state):
    rows = [line[1:] for line in str(state).splitlines()[:8]]
    text, mover = "".join(rows), state.current_player()
    (men, kings), (their_men, their_kings) = (
        [text.count(piece) for piece in PIECES[p]] for p in (mover, 1 - mover)
    )
    return [
        1,
        men + kings,
        their_men + their_kings,
        kings,
        their_kings,
        threats(rows, mover),
        threats(rows, 1 - mover),
    ]


def peer_learn(games, rate=1e-4, explore=0.1):
    rng, weights, plies = random.Random(0), [0.0] * 7, 0

    def value(features):
        return sum(w * t for w, t in zip(weights, features, strict=True))

    def worth(state, player):
        if state.is_terminal():
            return 100 * state.returns()[player]
        return value(peer_features(state)) * (1 if state.current_player() == player else -1)

    for _ in range(games):
        states, explored = [PEER.new_initial_state()], []
        while not states[-1].is_terminal():
            children, player = list(whole_moves(states[-1])), states[-1].current_player()
            rng.shuffle(children)
            explored.append(rng.random() < explore)
            states.append(
                children[0] if explored[-1] else max(children, key=lambda child: worth(child, player))
            )
        plies += len(explored)
        targets = [
            worth(states[min(t + 2, len(explored))], state.current_player())
            for t, state in enumerate(states[:-1])
        ]
        for t, target in enumerate(targets):
            if not any(explored[t : t + 2]):
                features = peer_features(states[t])
                error = target - value(features)
                weights = [w + rate * x * error for w, x in zip(weights, features, strict=True)]
    return plies


def per_second(work, clock=time.process_time):
    """The best of three."""
    rates = []
    for _ in range(3):
        started = clock()
        rates.append(work() / (clock() - started))
    return max(rates)


def report(name, ours, theirs):
    print(f"{name:<44}{ours:>14,.0f}{theirs:>14,.0f}{ours / theirs:>9.2f}x")


def learning():
    scenario = ff.Scenario.load("checkers-lms", set=UNMEASURED)
    ff.run(scenario, set={"experience.episodes": 64})
    ours = per_second(lambda: ff.run(scenario, threads=1).clock.steps)
    report("learning, plies/s (OpenSpiel)", ours, per_second(lambda: peer_learn(150)))


def counting():
    assert perft(Checkers(), Board(), 6) == peer_perft(PEER.new_initial_state(), 6)
    ours = per_second(lambda: perft(Checkers(), Board(), 11))
    report("perft, leaves/s (OpenSpiel)", ours, per_second(lambda: peer_perft(PEER.new_initial_state(), 7)))


def threads():
    changes = UNMEASURED | {"agent.performance_element.depth": 4, "experience.episodes": 1024}
    scenario, weights = ff.Scenario.load("checkers-lms", set=changes), set()

    def train(count):
        run = ff.run(scenario, threads=count)
        weights.add(run.hypothesis.weights.tobytes())
        return run.clock.steps

    report(
        "two threads at depth 4, plies/s (one thread)",
        *(per_second(lambda n=n: train(n), time.perf_counter) for n in (2, 1)),
    )
    assert len(weights) == 1


def depth_reached(seconds=0.1):
    run = ff.run("checkers-samuel", set=UNMEASURED | {"experience.episodes": 2000})
    engine, player = Engine(run.task), run.agent.performance_element.player(run.hypothesis)
    boards = run.task.positions(engine.wander(np.arange(6, 46), np.arange(40)))
    boards = [board for board in boards if len(board.legal_moves) > 1]
    for enhance in (True, False):
        found = [engine.analyse(player.but(seconds=seconds, enhance=enhance), board) for board in boards]
        depths = [one.depth for one in found if abs(one.value) < 100]
        print(f"depth in {seconds} s with enhance={enhance}: {np.mean(depths):.1f} plies")


if __name__ == "__main__":
    print(f"{'':<44}{'Fourfold':>14}{'peer':>14}{'ratio':>10}")
    for benchmark in (learning, counting, threads, depth_reached):
        benchmark()
