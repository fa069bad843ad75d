"""OpenSpiel's board games as tasks."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from fourfold import Floats, Indices, InputError, require, suggest
from fourfold_games.features import GameFeatures
from fourfold_games.game import Game, Move, Position, key_of
from fourfold_games.rules import Rules
from fourfold_games.trace import CHANCE, QUIET

State: TypeAlias = Any  # a pyspiel.State
LONGEST_NAME = 500
LARGEST_NUMBER = 1_000  # in a parameter: a larger board would fill the memory
READS_FILES = re.compile(r"file|path|[en]fg_game", re.I)
WANTED = "Choose a game for two players who take turns, with nothing hidden, such as connect_four."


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
    """In a game without dice, all that a player does before the other's turn. In others, one action."""

    actions: tuple[int, ...]
    state: State  # from which it is made

    def __str__(self) -> str:
        state, words = self.state.clone(), []
        for action in self.actions:
            words.append(state.action_to_string(state.current_player(), action))
            state.apply_action(action)
        return " ".join(words)


class SpielPosition:
    """A state that is never changed. It keeps the turn, which OpenSpiel forgets at dice and at the end."""

    def __init__(self, state: State, turn: int) -> None:
        self.state, self.turn = state, turn

    def after(self, action: int) -> "SpielPosition":
        """Dice are counted as the turn of the player who did not make the last move."""
        state = self.state.child(action)
        if (player := state.current_player()) < 0:
            player = self.turn if self.state.is_chance_node() else 1 - self.turn
        return SpielPosition(state, player)

    @cached_property
    def whole_turns(self) -> list[SpielMove]:
        turns = list(islice(_turns(self.state, self.turn), Game.most_moves + 1))
        if len(turns) > Game.most_moves:
            cause = f"a player of this game can take a turn in more than {Game.most_moves:,} ways"
            raise InputError(cause, "Choose a smaller board, or a game of one action a turn.")
        return [SpielMove(actions, self.state) for actions in turns]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SpielPosition) and self.state.history() == other.state.history()

    def __hash__(self) -> int:
        return hash(tuple(self.state.history()))

    def __str__(self) -> str:
        return str(self.state).rstrip()


def _turns(state: State, player: int) -> Iterator[tuple[int, ...]]:
    for action in state.legal_actions():
        child = state.child(action)
        if child.current_player() != player:
            yield (action,)
        else:
            yield from ((action, *more) for more in _turns(child, player))


class OpenSpiel(SpielGame):
    """Any of OpenSpiel's two-player, zero-sum games with turns and nothing hidden. They may have dice."""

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
        self._first = max(0, self._game.new_initial_state().current_player())  # in chess, it is player 1
        self._has_dice = self._game.get_type().chance_mode.name != "DETERMINISTIC"
        try:
            list(map(str, self.moves(self.start())))
        except UnicodeDecodeError:  # it has run out of letters for the columns
            raise InputError(
                "OpenSpiel cannot write its moves", "Choose a smaller board.", key="game"
            ) from None

    @property
    def alternates(self) -> bool:
        return not self._has_dice

    def start(self) -> SpielPosition:
        return SpielPosition(self._game.new_initial_state(), self._first)

    def turn(self, position: SpielPosition) -> int:
        return int(position.turn != self._first)

    def moves(self, position: SpielPosition) -> list[SpielMove]:
        if self._has_dice:
            return [SpielMove((action,), position.state) for action in position.state.legal_actions()]
        return position.whole_turns

    def chances(self, position: SpielPosition) -> list[float] | None:
        if not position.state.is_chance_node():
            return None
        chance_of = dict(position.state.chance_outcomes())
        return [chance_of[action] for action in position.state.legal_actions()]

    def play(self, position: SpielPosition, move: SpielMove) -> SpielPosition:
        return reduce(SpielPosition.after, move.actions, position)

    def outcome(self, position: SpielPosition) -> int | None:
        state = position.state
        return int(np.sign(state.player_return(position.turn))) if state.is_terminal() else None

    def write(self, position: SpielPosition) -> str:
        return str(position.state.history()).replace(" ", "")

    def read(self, text: str) -> SpielPosition:
        """The position after some numbered actions from the start: `[3,3,4]` or `3 3 4`."""
        position = self.start()
        for word in re.findall(r"[^\s,\[\]]+", text):
            state = position.state
            legal = {str(action): action for action in state.legal_actions()}
            if word not in legal:
                remedy = f"Give the actions so far, like [3,3,4]. Legal here: {', '.join(legal) or 'none'}"
                raise InputError(f"'{word[:20]}' is no legal action after {state.history()}", remedy)
            position = position.after(legal[word])
        return position

    def rules(self) -> Rules:
        rules = super().rules()

        def key(store: Any, slot: int, with_count: bool) -> int:
            """A board's picture tells repetitions, but only its history tells all that the rules need."""
            position = store[slot]
            return key_of(self.write(position) if with_count else f"{position.turn}{position}")

        def expand(store: Any, slot: int, first: int, tags: Any) -> int:
            """The same as any game's, but faster: OpenSpiel's rules need no checking."""
            moves = self.moves(position := store[slot])
            for child, move in enumerate(moves, first):
                store[child], tags[child] = self.play(position, move), move.actions[-1]
            return len(moves)

        def status(store: Any, slot: int) -> int:
            state = store[slot].state
            if state.is_terminal():
                return rules.status(store, slot)
            return CHANCE if state.is_chance_node() else QUIET

        return rules._replace(expand=expand, status=status, key=key)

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
    if kind.chance_mode.name == "SAMPLED_STOCHASTIC":
        return "does not tell the probabilities of its dice"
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

    @property
    def most(self) -> int:
        return int(self._each)

    @property
    def note(self) -> str:
        places = "Numbers in brackets are a place in OpenSpiel's description of the position."
        return f"{super().note} {places} Player 0 is the first player."

    def name_of(self, feature: int) -> str:
        player, cell = divmod(feature, self._each)
        place = [int(index) for index in np.unravel_index(cell - 1, self._shape)] if cell else "bias"
        return f"{place}, player {player} to move"

    def kernel(self) -> Callable[..., int]:
        observations = require("open_spiel.python.observation", extra="openspiel")
        observation = observations.make_observation(self.context.task.spiel_game())  # it is filled in place

        def features(store: Any, slot: int, indices: Indices, values: Floats) -> int:
            position = store[slot]
            observation.set_from(position.state, position.turn)
            bias, cells = position.turn * self._each, observation.tensor.nonzero()[0]
            indices[0], indices[1 : 1 + len(cells)] = bias, cells + (bias + 1)
            values[0], values[1 : 1 + len(cells)] = 1.0, observation.tensor[cells]
            return 1 + len(cells)

        return features
