"""From games to PDN text."""

import re
from collections.abc import Iterable, Iterator

from fourfold_checkers.notation.pdn import Comment, Line, Nag, PdnGame, Ply, Setup

LINE_WIDTH = 79


def write_pdn(games: Iterable[PdnGame]) -> str:
    """Games as PDN 3.0, which ends each with `*` and keeps its result in a tag."""
    return "\n".join(map(_write_game, games))


def _write_game(game: PdnGame) -> str:
    lines = [f'[{name} "{_escaped(value)}"]' for name, value in game.tags.items()] + [""]
    first = "B" if game.tag("GameType")[:2] in ("", "21") else "W"
    for word in [*_words(game.body, int(game.tag("FEN")[:1].upper() not in ("", "?", first))), "*"]:
        if lines[-1] and len(lines[-1]) + len(word) >= LINE_WIDTH:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
    return "\n".join(lines) + "\n"


def _escaped(value: str) -> str:
    return re.sub(r"[\r\n]", " ", re.sub(r'(["\\])', r"\\\1", value))


def _words(line: Line, ply: int) -> Iterator[str]:
    """The pieces of a line that starts at this ply, counted from 0."""
    follows_move = False
    for part in line:
        match part:
            case Ply(move, strength):
                yield _move_number(ply, follows_move) + move + strength
                ply += 1
            case Comment(text):
                yield "{" + " ".join(text.replace("}", ")").split()) + "}"
            case Nag(code):
                yield f"${code}"
            case Setup(fen):
                yield f"/{fen}/"
            case _:
                yield from ("(", *_words(part, max(0, ply - 1)), ")")
        follows_move = isinstance(part, Ply)


def _move_number(ply: int, follows_move: bool) -> str:
    if ply % 2 == 0:
        return f"{ply // 2 + 1}. "
    return "" if follows_move else f"{ply // 2 + 1}... "
