"""Tic-tac-toe in plain Python (Mitchell's exercise 1.5): the plugin to copy for a game of your own."""

from fourfold_tictactoe.features import OpenLines
from fourfold_tictactoe.game import TicTacToe
from fourfold_tictactoe.measures import SoundMoves
from fourfold_tictactoe.truth import solve

__all__ = ["OpenLines", "SoundMoves", "TicTacToe", "solve"]
