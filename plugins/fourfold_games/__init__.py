"""Two-player games: search, self-play and tournaments. Nothing here is about any one game."""

from fourfold_games.critics import LambdaReturn, Successor, TreeStrap, board_values, feedback_on
from fourfold_games.engine import Analysis, Engine, Player, perft
from fourfold_games.features import GameFeatures
from fourfold_games.game import WORDS, CompiledGame, Game, MaterialGame
from fourfold_games.generators import LargestErrors, RandomOpenings, StandardStart
from fourfold_games.opponents import Material, Opponent, Random, Saved, SearchingOpponent
from fourfold_games.search import Search
from fourfold_games.tournament import Tournament
from fourfold_games.trace import BOTH, DRAWN, FORCED, LOST, QUIET, WIN, WON, GameTrace, Seen

__all__ = [
    "BOTH",
    "DRAWN",
    "FORCED",
    "LOST",
    "QUIET",
    "WIN",
    "WON",
    "WORDS",
    "Analysis",
    "CompiledGame",
    "Engine",
    "Game",
    "GameFeatures",
    "GameTrace",
    "LambdaReturn",
    "LargestErrors",
    "Material",
    "MaterialGame",
    "Opponent",
    "Player",
    "Random",
    "RandomOpenings",
    "Saved",
    "Search",
    "SearchingOpponent",
    "Seen",
    "StandardStart",
    "Successor",
    "Tournament",
    "TreeStrap",
    "board_values",
    "feedback_on",
    "perft",
]
