"""The tagger's critic, which holds the gold tags."""

import numpy as np

from fourfold import Critic, Feedback, Hypothesis, Ints
from fourfold_language.arrays import Gold
from fourfold_language.sentences import take
from fourfold_language.tagging.trace import Tagged
from fourfold_language.task import SentenceTask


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


def right_tags(gold: Gold, trace: Tagged) -> Ints:
    """The right tag for each word of a trace."""
    return gold.tags[take(gold.starts, trace.items)[1]]
