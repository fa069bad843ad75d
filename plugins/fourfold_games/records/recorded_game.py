"""A game with records of good play, as a task. book_learning.py learns from it."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from fourfold import (
    History,
    InputError,
    Ints,
    Items,
    derived,
    remark,
)
from fourfold_games.engine.engine import Engine
from fourfold_games.game import Game

SPLIT_SEED = 0  # the same games are held out whatever the run's seed


class GameRecord(NamedTuple):
    """A recorded game, with an entry for each move."""

    before: Items  # the position in which it was made,
    after: Items  # and the one that it led to
    moves: Ints  # which of the legal moves it was,
    choices: Ints  # out of how many
    last: Items  # one item: where the record ends


class Decisions(NamedTuple):
    """The moves of many games that were made with a choice."""

    before: Items
    after: Items
    moves: Ints
    choices: Ints
    games: Ints  # which game each is from

    @classmethod
    def of(cls, records: Sequence[GameRecord]) -> "Decisions":
        before, after, moves, choices, _ = map(np.concatenate, zip(*records, strict=True))
        games = np.repeat(np.arange(len(records)), [len(record.moves) for record in records])
        return cls(*(column[choices > 1] for column in (before, after, moves, choices, games)))


class RecordedGame(Game, base=True):
    """A game that comes with records of good play. Define `read_records` and `default_records`."""

    train: Path | None = None
    """The file of games to learn from."""
    test: Path | None = None
    """A file of games to be measured on. Without it, some of `train` are held out."""
    held_out: Annotated[float, Field(gt=0, lt=1)] = 0.2
    """The part of the games to hold out."""

    puzzles: Items = derived()  # each training position once, in an order that gives no move away
    training: Decisions = derived(seen_by="critic")
    testing: Decisions = derived(seen_by="measures")

    @abstractmethod
    def read_records(self, path: Path) -> list[GameRecord]:
        """The games in a file."""

    @abstractmethod
    def default_records(self) -> Path:
        """The file to read when `train` is not given."""

    def load(self) -> None:
        path = self.train or self.default_records()
        games = self._different_games(path)
        if self.test is None:
            names = list(games)
            order = np.random.default_rng(SPLIT_SEED).permutation(len(names))
            count = max(1, min(len(names) - 1, round(self.held_out * len(names))))
            held = {names[number]: games[names[number]] for number in order[:count]}
        else:
            held = self._different_games(self.test)
        kept = [record for name, record in games.items() if name not in held]
        if not kept:
            raise InputError("no game is left to learn from, beside those held out", "Add games.", file=path)
        if self.training_history.will_train:
            trained = {*self.training_history.seen.get("games", ()), *(games.keys() - held.keys())}
            self.training_history = replace(self.training_history, seen={"games": sorted(trained)})
        self.training, self.testing = Decisions.of(kept), Decisions.of(self._unseen(held))
        _, firsts = np.unique(Engine(self).keys(self.training.before), return_index=True)
        self.puzzles = self.training.before[firsts]
        self.size, self.files = len(firsts), [path, self.test] if self.test else [path]

    def recall_history(self) -> History:
        if self.training_history.changed_files:
            return History(complete=False)
        self.load()
        return self.training_history

    def _unseen(self, held: dict[str, GameRecord]) -> list[GameRecord]:
        """The test games that the agent has not learned from in an earlier run."""
        if not self.training_history.complete and not self.training_history.seen:
            cause = "what the agent trained on is not known, as the data of its run has changed or gone"
            raise InputError(cause, "Restore that data.")
        if not self.training_history.complete:
            remark("Some test games may be training games: the data of an earlier run has changed or gone.")
        trained = set(self.training_history.seen.get("games", ()))
        unseen = [record for name, record in held.items() if name not in trained]
        if not unseen:
            raise InputError("the agent has trained on every test game", "Give other games.", key="test")
        if len(unseen) < len(held):
            remark(f"Only {len(unseen):,} of the {len(held):,} test games are new, and are scored.")
        return unseen

    def _fingerprint(self, record: GameRecord) -> str:
        start = self.write(self.position(record.before[0])).encode()
        return blake2b(start + record.moves.astype("<i8").tobytes(), digest_size=8).hexdigest()

    def _different_games(self, path: Path) -> dict[str, GameRecord]:
        """Each game once, so that no copy of a test game is learned from."""
        games = {
            self._fingerprint(record): record
            for record in self.read_records(path)
            if (record.choices > 1).any()
        }
        if not games:
            raise InputError("no game here has a move to learn from", "Give games with moves.", file=path)
        return games
