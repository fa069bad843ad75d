"""A game whose rules are ordinary loops over a small numpy board."""

import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold import InputError, Ints, Items, Picture
from fourfold_games.boards.picture import draw_board, square_name
from fourfold_games.game import Game, Move
from fourfold_games.referee import BrokenRule
from fourfold_games.rules import Rules

Cells: TypeAlias = NDArray[Any]
"""A board: an array of whole numbers, with one or two dimensions."""
CELL = np.int16  # in the search's store
PASS = "pass"
MOST_CELLS = 1_024
PLIES_CHECKED = 10  # before the rules are compiled


class BoardPosition(NamedTuple):
    """A board, and the player to move: 1 for the first, or -1 for the second."""

    cells: tuple[int, ...]
    player: int
    shape: tuple[int, ...]

    @property
    def board(self) -> Cells:
        """A new array of the cells."""
        return np.array(self.cells, np.int64).reshape(self.shape)

    @classmethod
    def of(cls, board: Cells, player: int) -> "BoardPosition":
        return cls(tuple(board.ravel().tolist()), player, board.shape)


class BoardGame(Game, base=True):
    """A game on a small numpy board. Define `first_board`, `legal_moves`, `make_move` and `winner`.

    The last three are static methods, which are compiled with any plain functions that they call. Each takes
    the board and the player to move, who is 1 or -1. A move is a number, a (row, column), or a (row, column,
    row, column). A player with no legal move passes.
    """

    players: ClassVar[tuple[str, str]] = ("X", "O")
    pieces: ClassVar[Mapping[int, str]] = {0: ".", 1: "X", -1: "O"}  # with none, cells are shown as numbers
    most_moves = 512

    @abstractmethod
    def first_board(self) -> Cells:
        """The board before the first move. Its cells are whole numbers, from -32,768 to 32,767."""

    @staticmethod
    @abstractmethod
    def legal_moves(board: Cells, player: int) -> Sequence[Move]:
        """The moves of an unfinished game, always in the same order."""

    @staticmethod
    @abstractmethod
    def make_move(board: Cells, player: int, move: Move) -> bool | None:
        """Change the board. In a game with `extra_turns` or dice, return True if the player goes again."""

    @staticmethod
    @abstractmethod
    def winner(board: Cells, player: int) -> int | None:
        """1 or -1 for the player who has won, 0 for a draw, or None if the game goes on."""

    @staticmethod
    def dice(board: Cells, player: int) -> Sequence[float] | None:
        """If chance makes the next move, the probability of each of `legal_moves`. Otherwise None."""
        return None

    # The rest makes a `Game` of those.

    @property
    def _has_dice(self) -> bool:
        return type(self).dice is not BoardGame.dice

    @property
    def alternates(self) -> bool:
        return not self.extra_turns and not self._has_dice

    def start(self) -> BoardPosition:
        board = np.asarray(self.first_board())
        if board.dtype.kind not in "iu" or board.ndim not in (1, 2) or not 0 < board.size <= MOST_CELLS:
            mend = f"Give 1 or 2 dimensions, at most {MOST_CELLS:,} cells, and dtype=int."
            raise BrokenRule(f"`first_board` gave an array of {board.dtype} with shape {board.shape}", mend)
        return BoardPosition.of(board, 1)

    def turn(self, position: BoardPosition) -> int:
        return int(position.player < 0)

    def moves(self, position: BoardPosition) -> list[Move]:
        return list(self._ask(self.legal_moves, position)) or [PASS]

    def play(self, position: BoardPosition, move: Move) -> BoardPosition:
        board, player = position.board, position.player
        again = move is not PASS and self.make_move(board, player, move)
        return BoardPosition.of(board, player if again else -player)

    def outcome(self, position: BoardPosition) -> int | None:
        winner = self._ask(self.winner, position)
        if winner is not None and (isinstance(winner, bool | np.bool_) or winner not in (1, 0, -1)):
            mend = "Let it return 1 or -1 for a player, 0 for a draw, or None if the game goes on."
            raise BrokenRule(f"in {self.write(position)}, `winner` gave {winner!r}", mend)
        return None if winner is None else int(winner) * position.player

    def chances(self, position: BoardPosition) -> Sequence[float] | None:
        chances: Sequence[float] | None = self._ask(self.dice, position)
        return chances

    def _ask(self, rule: Any, position: BoardPosition) -> Any:
        """Call a rule that may only look at the board."""
        answer = rule(board := position.board, position.player)
        if tuple(board.ravel().tolist()) != position.cells:
            raise BrokenRule(f"`{rule.__name__}` changed the board", "Only `make_move` may. Work on a copy.")
        return answer

    def picture(self, position: BoardPosition) -> Picture:
        board = np.atleast_2d(position.board)
        by_column = not isinstance(self.moves(self.start())[0], tuple)
        return draw_board(board, self.pieces, by_column)

    def squares_of(self, move: Move) -> Sequence[str]:
        if move is PASS:
            return []
        if isinstance(move, int | np.integer):
            return [str(move + 1)]
        if not isinstance(move, tuple):
            raise BrokenRule(
                f"`legal_moves` gave the move {move!r}", "Give whole numbers, or tuples of them."
            )
        return [square_name(*move[i : i + 2]) for i in range(0, len(move) - 1, 2)]

    def write_move(self, move: Move) -> str:
        """A number counts from 1, as a column does. A square is a letter and a row's number, like d3."""
        if isinstance(move, tuple) and len(move) % 2:
            return ",".join(map(str, move))
        return "-".join(self.squares_of(move)) or PASS

    def write(self, position: BoardPosition) -> str:
        """The rows from the top, and then who is to move: `X.O/.X./... O`."""
        if self.pieces and (unknown := set(position.cells) - set(self.pieces)):
            mend = "Add it to `pieces`. If the cells hold counts, set `pieces = {}`."
            raise BrokenRule(f"the board holds a {min(unknown)}, which is no piece", mend)
        join, shown = ("".join, self.pieces.__getitem__) if self.pieces else (",".join, str)
        rows = (join(map(shown, row)) for row in np.atleast_2d(position.board).tolist())
        return f"{'/'.join(rows)} {self.players[self.turn(position)]}"

    def read(self, text: str) -> BoardPosition:
        start, text = self.start(), text.strip().strip("\"'")
        turns = [turn for turn in (0, 1) if text.casefold().endswith(self.players[turn].casefold())]
        try:
            turn = max(turns, key=lambda turn: len(self.players[turn]))
            cells = np.array(self._cells(text[: -len(self.players[turn])]), CELL)
            return BoardPosition.of(cells.reshape(start.shape), 1 - 2 * turn)
        except (KeyError, OverflowError, ValueError):
            remedy = f"Write the rows and then who is to move. The start is {self.write(start)}"
            raise InputError("this is not a position", remedy) from None

    def is_title(self, line: str) -> bool:
        """Every attempt at a position has rows or numbers, or ends with a player's name."""
        last_word = line.casefold().split()[-1:]
        names_player = any(player.casefold().split()[-1:] == last_word for player in self.players)
        return not (names_player or re.search(r"\S/\S+/|\d,\d", line))

    def _cells(self, text: str) -> list[int]:
        if not self.pieces:
            return [int(number) for number in re.findall(r"[^\s/,;|]+", text)]
        numbers = {letter.swapcase(): piece for piece, letter in self.pieces.items()}
        numbers |= {letter: piece for piece, letter in self.pieces.items()}
        return [numbers[letter] for letter in text if letter in numbers or letter not in " \t/,;|"]

    @cached_property
    def _dtype(self) -> Any:
        """A position in the search's store."""
        return np.dtype([("board", CELL, self.start().shape), ("player", CELL)])

    def items(self, positions: Sequence[BoardPosition]) -> Items:
        return np.array([(position.board, position.player) for position in positions], self._dtype)

    def position(self, item: Any) -> BoardPosition:
        return BoardPosition.of(item["board"], int(item["player"]))

    def turns(self, items: Items) -> Ints:
        return np.asarray(items["player"] < 0, np.int64)

    def rules(self) -> Rules:
        from fourfold_games.boards.kernels import compile_rules

        position, rng = self.start(), np.random.default_rng(0)
        for _ in range(PLIES_CHECKED):  # a simple mistake is clearer in plain Python than from the compiler
            self.check_position(position)
            if self.outcome(position) is None:
                position = self.play(position, (moves := self.moves(position))[rng.integers(len(moves))])
        functions = self.legal_moves, self.make_move, self.winner, self.dice if self._has_dice else None
        return compile_rules(self._dtype, *functions, self.most_moves, self.alternates)
