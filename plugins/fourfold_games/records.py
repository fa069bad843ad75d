"""Indirect experience: learning to choose as the masters did in recorded games (Samuel's "book learning").

The problem generator sets positions from the records, and the usual search chooses a move in each. Only the
critic knows what the masters played there, and only measures see the games that are held out.
"""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from fourfold import (
    Critic,
    Exploration,
    Feedback,
    Floats,
    Hypothesis,
    InputError,
    Ints,
    Items,
    Lesson,
    Measure,
    Positive,
    ProblemGenerator,
    Problems,
    ScheduledProbability,
    Score,
    derived,
)
from fourfold_games.engine import Engine, Player
from fourfold_games.features import GameFeatures, features_of
from fourfold_games.game import Game
from fourfold_games.search import Search
from fourfold_games.trace import FORCED, GameTrace

SPLIT_SEED = 0  # the same games are held out whatever the run's seed
LONGEST_EXCHANGE = 64  # plies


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
        self.training, self.testing = Decisions.of(kept), Decisions.of(list(held.values()))
        _, firsts = np.unique(Engine(self).keys(self.training.before), return_index=True)
        self.puzzles = self.training.before[firsts]
        self.size, self.files = len(firsts), [path, self.test] if self.test else [path]

    def _different_games(self, path: Path) -> dict[tuple[str, bytes], GameRecord]:
        """Each game once, so that no copy of a test game is learned from."""
        games = {
            (self.write(self.position(record.before[0])), record.moves.tobytes()): record
            for record in self.read_records(path)
            if (record.choices > 1).any()
        }
        if not games:
            raise InputError("no game here has a move to learn from", "Give games with moves.", file=path)
        return games


class RecordedPositions(ProblemGenerator):
    """Asks for one move in each position of the recorded games, in a new random order on each pass."""

    explore: ScheduledProbability = 0.0
    """The chance that a move is made at random, so that the critic also judges moves that look poor."""

    saves = ("waiting",)

    def setup(self, task: RecordedGame) -> None:
        self.puzzles, self.waiting = task.puzzles, np.zeros(0, np.int64)

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        size = len(self.puzzles)
        if (short := count - len(self.waiting)) > 0:
            passes = (self.rng.permutation(size) for _ in range(0, short, size))
            self.waiting = np.concatenate([self.waiting, *passes])
        chosen, self.waiting = self.waiting[:count], self.waiting[count:]
        return Problems(
            seeds=self.seeds(count),
            starts=self.puzzles[chosen],
            explore=Exploration(epsilon=self.clock.read(self.explore)),
            steps=1,
            why=f"positions from the records, on pass {self.clock.episodes // size + 1}",
        )


class MastersMove(Critic):
    """Where the agent's move is not a master's, the master's should be worth more and the agent's less.

    Both are judged once their forced captures are over. The worse the master's looks, the larger the push.
    """

    margin: Positive = 5.0
    """The scale of the lead that a master's move should have, and the largest push."""

    needs = (GameFeatures, RecordedPositions)

    def setup(self, task: RecordedGame) -> None:
        self.game, self.engine, self.book = task, Engine(task), task.training
        self.entries: dict[int, list[int]] = defaultdict(list)  # where the book has each position
        for entry, key in enumerate(self.engine.keys(self.book.before).tolist()):
            self.entries[key].append(entry)

    def assess(self, trace: GameTrace, hypothesis: Hypothesis) -> Feedback:
        asked = trace.first[:-1][trace.moves[trace.first[:-1]] >= 0]
        keys = self.engine.keys(trace.positions[asked]).tolist()
        better = np.array(list(map(self._better_entry, keys, trace.moves[asked].tolist())), np.int64)
        wrong, features = better >= 0, features_of(hypothesis)
        boards = np.stack([self.book.after[better[wrong]], trace.positions[asked[wrong] + 1]], axis=1).ravel()
        boards = self._settled(boards, Player.of(hypothesis, extend=True))
        rows, turns = features.rows(boards), self.game.turns(boards)
        values = hypothesis.predict(rows)[:, 0]
        # What turns those values into values to the player who chose.
        signs = features.signs(turns) * np.where(turns == np.repeat(trace.turns[asked[wrong]], 2), 1.0, -1.0)
        masters, own = (values * signs).reshape(-1, 2).T
        push = self.margin * _logistic((own - masters) / self.margin)
        targets = values + signs * np.stack([push, -push], axis=1).ravel()
        meant = ~trace.explored[asked]
        score = float(np.mean(~wrong[meant])) if meant.any() else np.nan
        return Feedback(rows=rows, target=targets, item=boards, score=score)

    def _better_entry(self, key: int, move: int) -> int:
        """The book's entry for the masters' favourite move here, or -1 if one of them made this move."""
        entries = self.entries[key]
        played = self.book.moves[entries].tolist()
        return -1 if move in played else entries[played.index(Counter(played).most_common(1)[0][0])]

    def _settled(self, boards: Items, player: Player) -> Items:
        """The positions after both sides have made their best forced captures."""
        status, pending = self.engine.rules.status, np.arange(len(boards))
        for _ in range(LONGEST_EXCHANGE):
            pending = pending[[status(boards, slot) == FORCED for slot in pending.tolist()]]
            if not len(pending):
                break
            played = self.engine.play(player, seeds=self.seeds(len(pending)), starts=boards[pending], limit=1)
            boards[pending] = played.positions[played.first[1:] - 1]
        return boards


def _logistic(x: Floats) -> Floats:
    return np.asarray((1 + np.tanh(x / 2)) / 2)


class Agreement(Measure):
    """How often the agent makes the master's move, where there is a choice, in the games held out.

    `unseen` is the same for the positions that are in no training game, and `chance` is for random moves.
    """

    def setup(self, task: RecordedGame) -> None:
        self.test, keys = task.testing, Engine(task).keys
        self.unseen = ~np.isin(keys(self.test.before), keys(task.puzzles))

    def measure(self, performer: Search, hypothesis: Hypothesis) -> Score:
        test, agreed = self.test, self.agreed(performer, hypothesis)
        fraction, games = float(agreed.mean()), len(np.unique(test.games))
        # One game's moves are not independent, so the spread between games sets the interval.
        variance = np.sum(np.bincount(test.games, agreed - fraction) ** 2) / len(agreed) ** 2
        worth = fraction * (1 - fraction) / variance if variance > 0 else len(agreed)
        return Score.of_fraction(
            fraction,
            len(agreed),
            independent=max(1, round(min(len(agreed), worth))),
            games=games,
            chance=float(np.mean(1 / test.choices)),
            unseen=float(agreed[self.unseen].mean()) if self.unseen.any() else None,
        )

    def agreed(self, performer: Search, hypothesis: Hypothesis) -> Floats:
        """For each decision, 1 if the agent's move is the master's."""
        player, starts = performer.player(hypothesis).but(seconds=None), self.test.before
        trace = performer.engine.play(player, seeds=self.seeds(len(starts)), starts=starts, limit=1)
        return np.asarray(trace.moves[trace.first[:-1]] == self.test.moves, np.float64)


class ChanceAgreement(Agreement):
    """How often a random legal move would be the master's: the baseline for `agreement`."""

    def agreed(self, performer: Search, hypothesis: Hypothesis) -> Floats:
        return np.asarray(1 / self.test.choices, np.float64)
