"""Othello and its n-tuples as a careful author would write them in plain Python, on tuples."""

from fourfold_games import Game, GameFeatures

DIRECTIONS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]


def line(square, down, across, steps):
    places = ((square // 8 + step * down, square % 8 + step * across) for step in steps)
    return tuple(8 * row + column for row, column in places if 0 <= row < 8 and 0 <= column < 8)


RAYS = [
    [ray for way in DIRECTIONS if len(ray := line(square, *way, range(1, 8))) > 1] for square in range(64)
]
WAYS = ((0, 1), (1, 0), (1, 1), (1, -1))
FOURS = [four for way in WAYS for square in range(64) if len(four := line(square, *way, range(4))) == 4]


def flips(cells, player, ray):
    for count, square in enumerate(ray):
        if cells[square] != -player:
            return count if cells[square] == player else 0
    return 0


def is_legal(cells, player, square):
    return not cells[square] and any(flips(cells, player, ray) for ray in RAYS[square])


class PlainOthello(Game):
    """A position is 64 cells, and the player to move."""

    most_moves = 64

    def start(self):
        return tuple({27: -1, 28: 1, 35: 1, 36: -1}.get(square, 0) for square in range(64)), 1

    def turn(self, position):
        return int(position[1] < 0)

    def moves(self, position):
        return [square for square in range(64) if is_legal(*position, square)] or [None]

    def play(self, position, move):
        cells, player = list(position[0]), position[1]
        if move is not None:
            for ray in RAYS[move]:
                for square in ray[: flips(cells, player, ray)]:
                    cells[square] = player
            cells[move] = player
        return tuple(cells), -player

    def outcome(self, position):
        cells, player = position
        if any(is_legal(cells, player, square) or is_legal(cells, -player, square) for square in range(64)):
            return None
        return player * ((sum(cells) > 0) - (sum(cells) < 0))


class PlainTuples(GameFeatures):
    """Every straight line of four squares."""

    width, most = 2 * len(FOURS) * 81, len(FOURS)

    def extract(self, position):
        cells, first = position[0], len(FOURS) * (position[1] < 0)
        return {
            number * 81 + 40 + 27 * cells[a] + 9 * cells[b] + 3 * cells[c] + cells[d]: 1.0
            for number, (a, b, c, d) in enumerate(FOURS, first)
        }
