import fourfold as ff
from fourfold.checks import check
from fourfold_games import Game


class Nim(Game):
    """Take any number from one heap. Whoever takes the last counter wins."""

    def start(self) -> tuple[tuple[int, ...], int]:
        return (2, 3, 4), 0

    def turn(self, position):
        return position[1]

    def moves(self, position):
        return [(heap, take) for heap, size in enumerate(position[0]) for take in range(1, size + 1)]

    def play(self, position, move):
        (heaps, turn), (heap, take) = position, move
        return (*heaps[:heap], heaps[heap] - take, *heaps[heap + 1 :]), 1 - turn

    def outcome(self, position):
        return None if any(position[0]) else -1


check(Nim)
changes = {"task": Nim, "measures.sound_moves": None, "experience.episodes": 1000}
run = ff.run("tic-tac-toe", set=changes)  # the same learner, on another game
assert run.scores["vs_random"].value > 0.9
