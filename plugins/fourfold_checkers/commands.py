"""`fourfold checkers ...`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from fourfold import InputError, say
from fourfold_checkers.board.position import Board
from fourfold_checkers.game import Checkers
from fourfold_checkers.notation.pdn import Fault
from fourfold_checkers.notation.pdn_reading import read_pdn
from fourfold_checkers.notation.replay import Referee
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


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A PDN file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play through every game in a PDN file, and name those that break the rules."""
    legal, faults = 0, []
    for result in map(Referee().replay, read_pdn(file)):
        if isinstance(result, Fault):
            faults.append(result)
        else:
            legal += 1
    games = legal + len(faults)
    if not games:
        raise InputError("there are no games here", "Give a PDN file.", file=file)
    if as_json:
        errors = [fault._asdict() for fault in faults]
        say(json.dumps({"games": games, "legal": legal, "errors": errors}))
        return
    for fault in faults:
        say(str(fault))
    say(f"Legal games: {legal:,} of {games:,}")
