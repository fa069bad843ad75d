"""Two-player games: search, self-play and tournaments. Only examples/ is about any one game."""

from collections.abc import Callable, Iterable
from typing import Any

from fourfold import Component, InputError, Table, hook
from fourfold_games.boards.features import BoardFeatures
from fourfold_games.boards.game import BoardGame, BoardPosition, Cells
from fourfold_games.boards.n_tuples import NTuples
from fourfold_games.boards.opponents import PieceCount
from fourfold_games.critics.base import GameCritic, board_values, feedback_on
from fourfold_games.critics.lambda_return import LambdaReturn
from fourfold_games.critics.successor import Successor
from fourfold_games.critics.tree_strap import TreeStrap
from fourfold_games.engine.engine import Analysis, Engine, perft
from fourfold_games.examples.othello import Othello
from fourfold_games.examples.pig import Pig, PigTiles
from fourfold_games.examples.pig_measure import VsOptimal
from fourfold_games.features import GameFeatures
from fourfold_games.game import CompiledGame, Game, MaterialGame
from fourfold_games.generators import LargestErrors, RandomOpenings, StandardStart
from fourfold_games.matches.opponents import Material, Opponent, Random, Saved, SearchingOpponent
from fourfold_games.matches.round_robin import round_robin
from fourfold_games.matches.tournament import Tournament
from fourfold_games.one_hot import OneHotPositions
from fourfold_games.openspiel.game import ObservationTensor, OpenSpiel, SpielGame
from fourfold_games.openspiel.mcts import MCTS
from fourfold_games.records.book_learning import Agreement, ChanceAgreement, MastersMove, RecordedPositions
from fourfold_games.records.recorded_game import GameRecord, RecordedGame
from fourfold_games.rules import WORDS, Words
from fourfold_games.search.element import LookAhead, Search
from fourfold_games.search.minimax import Minimax, minimax
from fourfold_games.search.player import Evaluation, Player
from fourfold_games.trace import BOTH, CHANCE, DRAWN, FORCED, LOST, QUIET, WIN, WON, GameTrace, Seen

__all__ = [
    "BOTH",
    "CHANCE",
    "DRAWN",
    "FORCED",
    "LOST",
    "MCTS",
    "QUIET",
    "WIN",
    "WON",
    "WORDS",
    "Agreement",
    "Analysis",
    "BoardFeatures",
    "BoardGame",
    "BoardPosition",
    "Cells",
    "ChanceAgreement",
    "CompiledGame",
    "Engine",
    "Evaluation",
    "Game",
    "GameCritic",
    "GameFeatures",
    "GameRecord",
    "GameTrace",
    "LambdaReturn",
    "LargestErrors",
    "LookAhead",
    "MastersMove",
    "Material",
    "MaterialGame",
    "Minimax",
    "NTuples",
    "ObservationTensor",
    "OneHotPositions",
    "OpenSpiel",
    "Opponent",
    "Othello",
    "PieceCount",
    "Pig",
    "PigTiles",
    "Player",
    "Random",
    "RandomOpenings",
    "RecordedGame",
    "RecordedPositions",
    "Saved",
    "Search",
    "SearchingOpponent",
    "Seen",
    "SpielGame",
    "StandardStart",
    "Successor",
    "Tournament",
    "TreeStrap",
    "VsOptimal",
    "Words",
    "board_values",
    "feedback_on",
    "minimax",
    "perft",
]


@hook
def fourfold_compare(settings: list[Any], rounds: int, plugins: Any) -> Iterable[Table | str]:
    try:
        yield from round_robin(settings, rounds, plugins)
    except InputError as error:
        yield f"There is no round robin: {error}"


@hook
def fourfold_commands() -> dict[str, Callable[..., Any]]:
    from fourfold_games.matches.terminal import play

    return {"play": play}


@hook
def fourfold_checks() -> Iterable[Callable[[Any], None]]:
    from fourfold_games.checks import CHECKS

    return CHECKS


@hook
def fourfold_check_settings(component: type[Component]) -> dict[str, Any] | None:
    short = ["measures.vs_random.games=2"]
    return (
        {"extends": "connect-four-openspiel", "set": short, "simulations": 10} if component is MCTS else None
    )
