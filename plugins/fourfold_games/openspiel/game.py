"""OpenSpiel's board games as tasks."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from fourfold import InputError, require, suggest
from fourfold_games.features import GameFeatures
from fourfold_games.game import Game, Move, Position, Rules, key_of

State: TypeAlias = Any  # a pyspiel.State
LONGEST_NAME = 500
LARGEST_NUMBER = 1_000  # in a parameter: a larger board would fill the memory
READS_FILES = re.compile(r"file|path|[en]fg_game", re.I)
WANTED = (
    "Choose a game for two players who take turns, with no chance and nothing hidden, such as connect_four."
)


class SpielGame(Game, base=True):
    """A game that OpenSpiel has too, so that its bots can play it."""

    @abstractmethod
    def spiel_game(self) -> Any:
        """OpenSpiel's game."""

    @abstractmethod
    def spiel_actions(self, state: State, move: Move) -> Sequence[int]:
        """The actions that make up one of our moves in OpenSpiel's state."""

    def spiel_state(self, position: Position) -> State | None:
        """A new state for a position, or None if only playing from the start can make one."""
        return None


class SpielMove(NamedTuple):
    """All that a player does before the other's turn: usually one action, but several in a multiple jump."""

    actions: tuple[int, ...]
    text: str

    def __str__(self) -> str:
        return self.text


class SpielPosition:
    """A state that is never changed. It keeps the turn, which OpenSpiel forgets when a game is over."""

    def __init__(self, state: State, turn: int) -> None:
        self.state, self.turn = state, turn

    @cached_property
    def moves(self) -> list[SpielMove]:
        moves = []
        for move in _turns(self.state, self.turn):
            moves.append(move)
            if len(moves) > Game.most_moves:
                cause = f"a player of this game can take a turn in more than {Game.most_moves:,} ways"
                raise InputError(cause, "Choose a smaller board, or a game of one action a turn.")
        return moves

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SpielPosition) and self.state.history() == other.state.history()

    def __hash__(self) -> int:
        return hash(tuple(self.state.history()))

    def __str__(self) -> str:
        return str(self.state).rstrip()


def _turns(state: State, player: int) -> Iterator[SpielMove]:
    for action in state.legal_actions():
        text, child = state.action_to_string(player, action), state.child(action)
        if child.current_player() != player:
            yield SpielMove((action,), text)
        else:
            yield from (SpielMove((action, *more), f"{text} {rest}") for more, rest in _turns(child, player))


class OpenSpiel(SpielGame):
    """Any of OpenSpiel's two-player, zero-sum games with turns, no chance and nothing hidden."""

    name = "openspiel"
    libraries = ("open-spiel",)

    game: str
    """Its name, with any parameters: connect_four, or hex(board_size=5)."""

    def validate(self) -> None:
        if len(self.game) > LONGEST_NAME:
            raise InputError(f"this has over {LONGEST_NAME} characters", "Give a game's name.", key="game")
        if READS_FILES.search(self.game):
            raise InputError("a scenario may not make OpenSpiel read files", WANTED, key="game")
        if any(int(number) > LARGEST_NUMBER for number in re.findall(r"=\s*([0-9]+)", self.game)):
            raise InputError(f"a parameter is over {LARGEST_NUMBER:,}", "Use a smaller one.", key="game")

    def setup(self, task: Game) -> None:
        self._game = _load(self.game.strip())
        self._first = self._game.new_initial_state().current_player()  # in chess, it is player 1
        try:
            self.moves(self.start())
        except UnicodeDecodeError:  # it has run out of letters for the columns
            raise InputError(
                "OpenSpiel cannot write its moves", "Choose a smaller board.", key="game"
            ) from None

    def start(self) -> SpielPosition:
        return SpielPosition(self._game.new_initial_state(), self._first)

    def turn(self, position: SpielPosition) -> int:
        return int(position.turn != self._first)

    def moves(self, position: SpielPosition) -> list[SpielMove]:
        return position.moves

    def play(self, position: SpielPosition, move: SpielMove) -> SpielPosition:
        state = position.state
        for action in move.actions:
            state = state.child(action)
        return SpielPosition(state, 1 - position.turn)

    def outcome(self, position: SpielPosition) -> int | None:
        state = position.state
        return int(np.sign(state.player_return(position.turn))) if state.is_terminal() else None

    def write(self, position: SpielPosition) -> str:
        return str(position.state.history()).replace(" ", "")

    def read(self, text: str) -> SpielPosition:
        """The position after some numbered actions from the start: `[3,3,4]` or `3 3 4`."""
        state, turn = self._game.new_initial_state(), self._first
        for word in re.findall(r"[^\s,\[\]]+", text):
            legal = {str(action): action for action in state.legal_actions()}
            if word not in legal:
                remedy = f"Give the actions so far, like [3,3,4]. Legal here: {', '.join(legal) or 'none'}"
                raise InputError(f"'{word[:20]}' is no legal action after {state.history()}", remedy)
            mover = state.current_player()
            state.apply_action(legal[word])
            turn = 1 - mover if state.is_terminal() else state.current_player()
        return SpielPosition(state, turn)

    def rules(self) -> Rules:
        rules = super().rules()

        def key(store: Any, slot: int, with_count: bool) -> int:
            """A board's picture tells repetitions, but only its history tells all that the rules need."""
            position = store[slot]
            return key_of(self.write(position) if with_count else f"{position.turn}{position}")

        return rules._replace(key=key)

    def spiel_game(self) -> Any:
        return self._game

    def spiel_actions(self, state: State, move: SpielMove) -> Sequence[int]:
        return move.actions

    def spiel_state(self, position: SpielPosition) -> State:
        return position.state.clone()


def _load(name: str) -> Any:
    pyspiel = require("pyspiel", extra="openspiel")
    kinds = {kind.short_name: kind for kind in pyspiel.registered_games()}
    for word in re.findall(r"(?:^|game=)([^(),]*)", name):  # wrappers such as misere hold another game
        if word not in kinds:
            raise InputError(f"OpenSpiel has no game '{word}'", suggest(word, kinds), key="game")
    try:
        game = pyspiel.load_game(name)
        if lack := _lack(game):
            raise InputError(f"{name} {lack}", WANTED, key="game")
    except (pyspiel.SpielError, IndexError, TypeError) as error:
        cause = f"OpenSpiel cannot load {name}: {str(error).strip()[:300]}"
        raise InputError(cause, "Write it like hex(board_size=5).", key="game") from None
    return game


def _lack(game: Any) -> str | None:
    """Why the search cannot play a game, if it cannot."""
    kind, players = game.get_type(), game.num_players()
    if players != 2:
        return "has 1 player" if players == 1 else f"has {players} players"
    if kind.dynamics.name != "SEQUENTIAL":
        return "has players who move at the same time"
    if kind.information.name != "PERFECT_INFORMATION":
        return "hides information from its players"
    if kind.chance_mode.name != "DETERMINISTIC":
        return "has chance"
    if kind.utility.name != "ZERO_SUM":
        return "is not zero-sum"
    return "is over before it begins" if game.new_initial_state().is_terminal() else None


class ObservationTensor(GameFeatures):
    """OpenSpiel's observation tensor and a bias, with separate features for each player to move."""

    def setup(self, task: OpenSpiel) -> None:
        game = task.spiel_game()
        if not game.get_type().provides_observation_tensor:
            raise InputError(f"{task.game} has no observation tensor", "Write features for it.")
        self._shape, self._each = tuple(game.observation_tensor_shape()), game.observation_tensor_size() + 1

    @property
    def width(self) -> int:
        return int(2 * self._each)

    def name_of(self, feature: int) -> str:
        player, cell = divmod(feature, self._each)
        place = [int(index) for index in np.unravel_index(cell - 1, self._shape)] if cell else "bias"
        return f"{place}, player {player} to move"

    def extract(self, position: SpielPosition) -> Mapping[int, float]:
        bias, tensor = position.turn * self._each, position.state.observation_tensor(position.turn)
        return {cell: value for cell, value in enumerate([1.0, *tensor], bias) if value}
