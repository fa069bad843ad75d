"""Critics for tagging and parsing. They hold the gold answers, and give an example for each decision."""

import numpy as np

from fourfold import Critic, Feedback, Hypothesis, Ints, Rows
from fourfold_language.layout import Gold
from fourfold_language.sentences import take
from fourfold_language.tasks import Parsing, SentenceTask
from fourfold_language.traces import Parsed, Tagged


class GoldTags(Critic):
    """Gives each word's right tag. The score is the fraction that was tagged rightly."""

    def setup(self, task: SentenceTask) -> None:
        self.gold, self.outputs = task.gold(), len(task.outputs)

    def assess(self, trace: Tagged, hypothesis: Hypothesis) -> Feedback:
        right, item = right_tags(self.gold, trace), np.repeat(trace.items, np.diff(trace.starts))
        score = np.count_nonzero(trace.tags == right) / len(right)
        return Feedback(
            rows=trace.rows, choices=self.outputs, output=right, target=1.0, item=item, score=score
        )


class DynamicOracle(Critic):
    """Gives each word's right tag, and the best action wherever the parser went, even after a mistake.

    The score is the fraction of the parser's actions that lost nothing.
    """

    def setup(self, task: Parsing) -> None:
        from fourfold_language.oracle_kernels import advise

        self._advise, self.gold, self.outputs = advise, task.gold(), len(task.outputs)

    def assess(self, trace: Parsed, hypothesis: Hypothesis) -> Feedback:
        gold, tags = self.gold, trace.tag_count
        right = right_tags(gold, trace)
        starts, brackets = take(gold.bracket_starts, trace.items)
        symbols = trace.tags.astype(np.int32).reshape(-1, 1)
        advice, _ = self._advise(tags, trace.starts, symbols, starts, gold.brackets[brackets], trace.actions)
        best, as_good = advice.T

        allowed = np.zeros((len(right) + len(best), self.outputs), np.bool_)
        allowed[: len(right), :tags], allowed[len(right) :] = True, trace.legal
        lengths = np.concatenate([np.diff(trace.starts), np.diff(trace.action_starts)])
        return Feedback(
            rows=Rows.join([trace.rows, trace.action_rows]),
            choices=self.outputs,
            output=np.concatenate([right, tags + best]),
            allowed=allowed,
            target=1.0,
            item=np.repeat(np.tile(trace.items, 2), lengths),
            score=float(np.mean((trace.actions == best) | (trace.actions == as_good))),
        )


def right_tags(gold: Gold, trace: Tagged) -> Ints:
    """The right tag for each word of a trace."""
    return gold.tags[take(gold.starts, trace.items)[1]]
