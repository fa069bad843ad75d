"""Indirect experience: learning to choose as the masters did in recorded games (Samuel's "book learning").

The problem generator sets positions from the records, and the usual search chooses a move in each. Only the
critic knows what the masters played there, and only measures see the games that are held out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from fourfold import (
    Exhibit,
    Exploration,
    Feedback,
    Floats,
    Hypothesis,
    Items,
    Lesson,
    Measure,
    Positive,
    Problems,
    ScheduledProbability,
    Score,
)
from fourfold_games.critics.base import GameCritic
from fourfold_games.engine.engine import Engine
from fourfold_games.features import features_of
from fourfold_games.records.recorded_game import RecordedGame
from fourfold_games.search.element import LookAhead
from fourfold_games.search.player import Player
from fourfold_games.trace import FORCED, GameTrace
from fourfold_learners import ShuffledPasses

LONGEST_EXCHANGE = 64  # plies


class RecordedPositions(ShuffledPasses):
    """Asks for one move in each position of the recorded games, in a new random order on each pass."""

    explore: ScheduledProbability = 0.0
    """The chance that a move is made at random, so that the critic also judges moves that look poor."""

    def setup(self, task: RecordedGame) -> None:
        self.puzzles, self.size = task.puzzles, len(task.puzzles)

    def propose(self, count: int, hypothesis: Hypothesis, lesson: Lesson) -> Problems:
        chosen = self.next_items(count)
        return Problems(
            seeds=self.seeds(count),
            starts=self.puzzles[chosen],
            explore=Exploration(epsilon=self.clock.read(self.explore)),
            steps=1,
            why=f"positions from the records, on pass {self.this_pass}",
        )


class MastersMove(GameCritic):
    """Where the agent's move is not a master's, the master's should be worth more and the agent's less.

    Both are judged once their forced captures are over. The worse the master's looks, the larger the push.
    """

    margin: Positive = 5.0
    """The scale of the lead that a master's move should have, and the largest push."""

    needs = (*GameCritic.needs, RecordedPositions)
    score_meaning = "the fraction of its moves, exploratory ones aside, that a master also made"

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
        push = self.margin * ((1 + np.tanh((own - masters) / self.margin / 2)) / 2)  # the logistic curve
        targets = values + signs * np.stack([push, -push], axis=1).ravel()
        deliberate = ~trace.explored[asked]
        score = float(np.mean(~wrong[deliberate])) if deliberate.any() else np.nan
        return Feedback(rows=rows, target=targets, item=boards, score=score)

    def explain(
        self, trace: GameTrace, feedback: Feedback, example: int, hypothesis: Hypothesis
    ) -> Iterable[Exhibit]:
        # The examples come in pairs: the board after the master's move, and then after the agent's.
        whose, other = ("agent", "master") if example % 2 else ("master", "agent")
        yield self.picture(feedback.item[example], f"The board b, after the {whose}'s move and any captures")
        yield self.picture(feedback.item[example ^ 1], f"The board after the {other}'s move instead")
        source = f"V(b), pushed by up to {self.margin:g} so that the master's move looks the better"
        yield self.target_table(trace, feedback, example, hypothesis, source)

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


class Agreement(Measure):
    """How often the agent makes the master's move, where there is a choice, in the games held out.

    `unseen` is the same for the positions that are in no training game, and `chance` is for random moves.
    """

    def setup(self, task: RecordedGame) -> None:
        self.test, keys = task.testing, Engine(task).keys
        self.unseen = ~np.isin(keys(self.test.before), keys(task.puzzles))

    def measure(self, performer: LookAhead, hypothesis: Hypothesis) -> Score:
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

    def agreed(self, performer: LookAhead, hypothesis: Hypothesis) -> Floats:
        """For each decision, 1 if the agent's move is the master's."""
        player, starts = performer.player(hypothesis).at_depth(performer.depth), self.test.before
        moves = performer.engine.choices(player, starts, self.seeds(len(starts)))
        return np.asarray(moves == self.test.moves, np.float64)


class ChanceAgreement(Agreement):
    """How often a random legal move would be the master's: the baseline for `agreement`."""

    def agreed(self, performer: LookAhead, hypothesis: Hypothesis) -> Floats:
        return np.asarray(1 / self.test.choices, np.float64)
