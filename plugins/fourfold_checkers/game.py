"""Checkers as a task."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from fourfold import Picture, require
from fourfold_checkers.board.position import COLOURS, MOST_MOVES, Board, Move
from fourfold_checkers.board.squares import row_and_column
from fourfold_checkers.notation.fen import resembles_fen
from fourfold_checkers.notation.openings import read_openings
from fourfold_checkers.notation.pdn_writing import write_pdn
from fourfold_checkers.notation.replay import games_of
from fourfold_games import CompiledGame, GameTrace, MaterialGame, SpielGame, Words


class Checkers(CompiledGame, MaterialGame, SpielGame):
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
        if ending is None:
            return None
        return -1 if ending.winner else 0

    def result(self, position: Board) -> str | None:
        ending = position.outcome()
        return ending and f"{super().result(position)}, as {ending.reason}"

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

    def is_title(self, line: str) -> bool:
        return not resembles_fen(line)

    def read_move(self, position: Board, text: str) -> Move:
        return position.parse_move(text)

    def write_games(self, trace: GameTrace, names: tuple[str, str]) -> tuple[str, str]:
        return ".pdn", write_pdn(games_of(trace, names))

    def read_openings(self, path: Path) -> list[Board]:
        return read_openings(path)

    def spiel_game(self) -> Any:
        return require("pyspiel", extra="openspiel").load_game("checkers")

    def spiel_actions(self, state: Any, move: Move) -> list[int]:
        actions = []
        for origin, end in pairwise(map(_spiel_square, move.path)):
            actions.append(state.string_to_action(origin + end))
            state = state.child(actions[-1])
        return actions

    def to_words(self, position: Board) -> Words:
        return position.to_words()

    def from_words(self, words: Words) -> Board:
        return Board.from_words(words)

    def kernels(self) -> tuple[Callable[..., int], Callable[..., int]]:
        from fourfold_checkers.board import rules

        return rules.expand, rules.status

    def material_kernel(self) -> Callable[..., Any]:
        from fourfold_checkers.features.material import material

        return material


def _spiel_square(square: int) -> str:
    """OpenSpiel names squares as chess does, with the first player at the bottom."""
    row, column = row_and_column(square)
    return f"{'hgfedcba'[column]}{row + 1}"
