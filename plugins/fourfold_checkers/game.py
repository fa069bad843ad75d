"""Checkers as a task."""

from collections.abc import Callable
from typing import Any

import numpy as np

from fourfold import Picture
from fourfold_checkers.board import COLOURS, MOST_MOVES, Board, Move
from fourfold_games import CompiledGame, MaterialGame


class Checkers(CompiledGame, MaterialGame):
    """English draughts. The game is drawn after 80 plies without a capture or a man's move."""

    players = COLOURS
    longest = 20_000  # more than the rules allow
    most_moves = MOST_MOVES

    def start(self) -> Board:
        return Board()

    def turn(self, position: Board) -> int:
        return COLOURS.index(position.turn)

    def moves(self, position: Board) -> list[Move]:
        return position.legal_moves

    def play(self, position: Board, move: Move) -> Board:
        return position.play(move)

    def outcome(self, position: Board) -> int | None:
        ending = position.outcome()
        return None if ending is None else -1 if ending.winner else 0

    def is_forced(self, position: Board) -> bool:
        return any(move.taken for move in position.legal_moves)

    def material(self, position: Board) -> float:
        values = np.zeros(1)
        self.material_kernel()(self.items([position]), 0, np.zeros(1, np.int32), values)
        return float(values[0])

    def picture(self, position: Board) -> Picture:
        return Picture(str(position), position.svg())

    def write(self, position: Board) -> str:
        return position.fen()

    def read(self, text: str) -> Board:
        return Board.from_fen(text)

    def read_move(self, position: Board, text: str) -> Move:
        return position.parse_move(text)

    def to_words(self, position: Board) -> tuple[int, int, int, int]:
        return position.to_words()

    def from_words(self, words: tuple[int, int, int, int]) -> Board:
        return Board.from_words(words)

    def kernels(self) -> tuple[Callable[..., int], Callable[..., int]]:
        from fourfold_checkers import rules

        return rules.expand, rules.status

    def material_kernel(self) -> Callable[..., Any]:
        from fourfold_checkers import rules

        return rules.material
