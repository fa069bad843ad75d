"""`fourfold checkers ...`"""

from typing import Annotated

import typer

from fourfold import say
from fourfold_checkers.board import Board
from fourfold_checkers.game import Checkers
from fourfold_games import perft as count_paths

app = typer.Typer(help="Tools for checkers.", no_args_is_help=True)


@app.command()
def perft(
    depth: Annotated[int, typer.Argument(min=0, max=30, metavar="DEPTH", help="How many plies.")],
    fen: Annotated[
        str | None, typer.Option("--fen", metavar="FEN", help="The position; by default the start.")
    ] = None,
) -> None:
    """Count the move sequences of a given length, to check the rules."""
    say(count_paths(Checkers(), Board() if fen is None else Board.from_fen(fen), depth))
