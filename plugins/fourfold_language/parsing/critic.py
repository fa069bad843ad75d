"""The parser's critic, which holds the gold trees."""

import numpy as np

from fourfold import Critic, Feedback, Hypothesis, Rows
from fourfold_language.parsing.task import Parsing
from fourfold_language.parsing.trace import Parsed
from fourfold_language.sentences import take
from fourfold_language.tagging.critic import right_tags


class DynamicOracle(Critic):
    """Gives each word's right tag, and the best action wherever the parser went, even after a mistake.

    The score is the fraction of the parser's actions that lost nothing.
    """

    def setup(self, task: Parsing) -> None:
        from fourfold_language.parsing.oracle import advise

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
