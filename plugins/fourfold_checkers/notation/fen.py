"""FEN for draughts, as in PDN: `B:W21,22,K30:B1-4` is the turn, then White's (Red's) and Black's pieces."""

import re

from fourfold import InputError

Squares = frozenset[int]
LONGEST_FEN = 1_000
QUOTED = re.compile(r'(?:\[FEN)?["“](.*)["”]\]?')  # by itself, or in a PDN tag
SIDE = re.compile(r"\b[BWR](?: ?: ?[BWR]\b|K?[0-9]{1,2}[,:-])|: ?[BWR] ?K?[0-9]", re.I)  # B:W, W21, or :B1
PIECES = re.compile(r"(K?)([0-9]{1,3})(?:-K?([0-9]{1,3}))?")


class InvalidFen(InputError):
    """Text that is not FEN."""

    def __init__(self, fen: str, cause: str) -> None:
        super().__init__(f"'{fen[:80]}' is not FEN: {cause}", "The start is B:W21-32:B1-12")


def resembles_fen(text: str) -> bool:
    """Whether some text is meant as FEN, even if it is mistyped."""
    return bool(SIDE.search(text))


def read_fen(fen: str) -> tuple[Squares, Squares, Squares, bool]:
    """Black's squares, Red's, the kings', and whether Red is to move.

    Spaces, letter case and a closing full stop do not count.
    """
    if len(fen) > LONGEST_FEN:
        raise InvalidFen(fen, f"it has over {LONGEST_FEN} characters")
    text = "".join(re.sub(r"(?<=[0-9])\s+(?=[0-9Kk])", ",", fen).upper().split())
    if quoted := QUOTED.fullmatch(text):
        text = quoted[1]
    turn, *sides = text.removesuffix(".").replace("R", "W").split(":")
    if turn not in ("B", "W") or sorted(side[:1] for side in sides) != ["B", "W"]:
        raise InvalidFen(fen, "it needs the side to move, then :W and :B, each with its squares")
    pieces: dict[str, list[int]] = {"B": [], "W": [], "K": []}
    for side in sides:
        for entry in filter(None, side[1:].split(",")):
            match = PIECES.fullmatch(entry)
            squares = range(int(match[2]), int(match[3] or match[2]) + 1) if match else range(0)
            if not match or not squares:
                raise InvalidFen(fen, f"'{entry[:20]}' is no square or range")
            if twice := set(squares).intersection(pieces[side[0]]):
                raise InvalidFen(fen, f"square {min(twice)} is listed twice")
            pieces[side[0]] += squares
            pieces["K"] += squares if match[1] else ()
    return frozenset(pieces["B"]), frozenset(pieces["W"]), frozenset(pieces["K"]), turn == "W"


def write_fen(black: Squares, red: Squares, kings: Squares, red_to_move: bool) -> str:
    """The reverse of `read_fen`."""

    def listed(side: Squares) -> str:
        return ",".join(f"K{square}" if square in kings else str(square) for square in sorted(side))

    return f"{'W' if red_to_move else 'B'}:W{listed(red)}:B{listed(black)}"
