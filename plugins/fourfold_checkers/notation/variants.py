"""Telling other kinds of draughts from English checkers."""

import re

from fourfold_checkers.board.squares import SQUARES
from fourfold_checkers.notation.pdn import PdnGame

ENGLISH = "21"
GAME_TYPES = {
    "20": "international draughts",
    "22": "Italian draughts",
    "23": "American pool checkers",
    "24": "Spanish draughts",
    "25": "Russian draughts",
    "26": "Brazilian draughts",
    "27": "Canadian draughts",
    "28": "Portuguese draughts",
    "29": "Czech draughts",
    "30": "Turkish draughts",
    "31": "Thai draughts",
    "40": "Frisian draughts",
}
ENGLISH_NAMES = re.compile(r"(english|american)( (draughts|checkers))?|checkers", re.I)
WHITE_OPENS = re.compile(r"2[1-4]\D(1[7-9]|20)")
OFF_BOARD_SHARE = 0.2  # of a game's moves: fewer are slips of the pen


def declared_variant(game: PdnGame) -> str | None:
    """The other variant that a game's GameType tag names, if it does."""
    code = game.tag("GameType").split(",")[0].strip()
    if code in ("", "?", ENGLISH) or ENGLISH_NAMES.fullmatch(code):
        return None
    return f"{GAME_TYPES.get(code, 'another game')} (GameType {code[:20]})"


def apparent_variant(game: PdnGame) -> str | None:
    """For a game that does not replay and has no GameType, the other variant that it looks like."""
    moves, fen = game.moves, game.tag("FEN")
    if game.tag("GameType"):
        return None
    if (moves and moves[0][0].isalpha()) or re.search("[a-h][1-8],", fen):
        return "a variant with lettered squares, such as Russian or Czech draughts"
    opening = moves[0] if moves and not fen else ""
    many_off_board = sum(map(_is_off_board, moves)) > OFF_BOARD_SHARE * len(moves)
    if _is_off_board(fen) or many_off_board or opening.startswith(("31", "32")):
        return "a variant on a larger board, such as international draughts"
    if WHITE_OPENS.fullmatch(opening):
        return "a variant in which White moves first, such as Italian draughts"
    return None


def _is_off_board(text: str) -> bool:
    return any(int(square) > SQUARES[-1] for square in re.findall("[0-9]{1,3}", text))
