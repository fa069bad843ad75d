"""Pig: the model of a game with dice, in which a player moves several times in a row."""

import numpy as np

from fourfold import Picture
from fourfold_games.boards.features import BoardFeatures
from fourfold_games.boards.game import BoardGame, BoardPosition, Cells

GOAL = 100
# The board is four numbers: the two scores, this turn's total, and 1 while the die is rolling.
FIRST, SECOND, AT_STAKE, ROLLING = range(4)
ROLL, HOLD = 0, -1  # a player's moves. The die's moves are its faces, 1 to 6


def score_cell(player: int) -> int:
    return FIRST if player == 1 else SECOND


# --8<-- [start:rules]
class Pig(BoardGame):
    """Roll a die as often as you dare, and hold to bank the total. A 1 loses it. The first to 100 wins."""

    players = ("A", "B")
    pieces = {}  # noqa: RUF012
    most_moves = 6

    def first_board(self) -> Cells:
        return np.zeros(4, int)

    @staticmethod
    def dice(board: Cells, player: int) -> tuple[float, ...] | None:
        return (1 / 6, 1 / 6, 1 / 6, 1 / 6, 1 / 6, 1 / 6) if board[ROLLING] else None

    @staticmethod
    def legal_moves(board: Cells, player: int) -> list[int]:
        if board[ROLLING]:
            return [1, 2, 3, 4, 5, 6]
        return [ROLL, HOLD] if board[AT_STAKE] else [ROLL]

    @staticmethod
    def make_move(board: Cells, player: int, move: int) -> bool:
        board[ROLLING] = move == ROLL
        if move == HOLD:
            board[score_cell(player)] += board[AT_STAKE]
        turn_ends = move in (HOLD, 1)
        board[AT_STAKE] = 0 if turn_ends else board[AT_STAKE] + move
        return not turn_ends

    @staticmethod
    def winner(board: Cells, player: int) -> int | None:
        return player if board[score_cell(player)] + board[AT_STAKE] >= GOAL else None
        # --8<-- [end:rules]

    def write_move(self, move: int) -> str:
        return {ROLL: "roll", HOLD: "hold"}.get(move, str(move))

    def picture(self, position: BoardPosition) -> Picture:
        a, b, at_stake, rolling = position.cells
        doing = "is rolling" if rolling else "is to move"
        doing = doing if self.outcome(position) is None else "has won"
        who = self.players[self.turn(position)]
        return Picture(f"A has {a}, and B has {b}.\n{who} {doing}, with {at_stake} at stake.")


TILINGS, TILE = 8, 8  # how many grids are laid over the positions, and the width of their tiles
ACROSS = GOAL // TILE + 2  # tiles along each side of a grid
SHAPE = (2, TILINGS, ACROSS, ACROSS, ACROSS)  # rolling or not, the grid, and the tile's place in it


class PigTiles(BoardFeatures):
    """Tile coding of my score, the other player's, and what is at stake. Near positions share most tiles."""

    needs = (Pig,)
    width, most = int(np.prod(SHAPE)), TILINGS

    @staticmethod
    def active(board: Cells, player: int) -> list[int]:
        tiles = []
        for grid in range(TILINGS):  # each is shifted by another amount along each side
            mine = (board[score_cell(player)] + grid) // TILE
            theirs = (board[score_cell(-player)] + 3 * grid % TILE) // TILE
            at_stake = (board[AT_STAKE] + 5 * grid % TILE) // TILE
            layer = board[ROLLING] * TILINGS + grid
            tiles.append(((layer * ACROSS + mine) * ACROSS + theirs) * ACROSS + at_stake)
        return tiles

    def name_of(self, feature: int) -> str:
        rolling, grid, *tile = map(int, np.unravel_index(feature, SHAPE))
        starts = (place * TILE - shift * grid % TILE for place, shift in zip(tile, (1, 3, 5), strict=True))
        mine, theirs, at_stake = (f"{max(start, 0)}-{start + TILE - 1}" for start in starts)
        return f"I have {mine}, they have {theirs}, {at_stake} at stake{', rolling' if rolling else ''}"
