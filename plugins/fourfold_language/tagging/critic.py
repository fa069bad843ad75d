"""The tagger's critic, which holds the gold tags."""

from collections.abc import Iterator

import numpy as np

from fourfold import Critic, Exhibit, Feedback, Hypothesis, Ints, Table
from fourfold_language.arrays import Gold
from fourfold_language.drawing import draw_sentence
from fourfold_language.sentences import segment_of, take_segments
from fourfold_language.tagging.trace import Tagged
from fourfold_language.task import SentenceTask

ONLY_THE_RIGHT_ANSWER = (
    "The example holds the right answer, but not the agent's. The learning element scores every class again "
    "with its newest weights, so the wrong class that it punishes can differ from the agent's answer."
)


class GoldTags(Critic):
    """Gives each word's right tag. The score is the fraction that was tagged rightly."""

    score_meaning = "the fraction of the words that the agent tagged rightly"

    def setup(self, task: SentenceTask) -> None:
        self.task, self.gold, self.outputs = task, task.gold(), len(task.outputs)

    def assess(self, trace: Tagged, hypothesis: Hypothesis) -> Feedback:
        right, item = right_tags(self.gold, trace), np.repeat(trace.items, np.diff(trace.starts))
        score = np.count_nonzero(trace.tags == right) / len(right)
        return Feedback(
            rows=trace.rows, choices=self.outputs, output=right, target=1.0, item=item, score=score
        )

    def explain(
        self, trace: Tagged, feedback: Feedback, example: int, hypothesis: Hypothesis
    ) -> Iterator[Exhibit]:
        """The word that an example is about, in its sentence."""
        return explain_tag(self.task, trace, example, int(feedback.output[example]))


def right_tags(gold: Gold, trace: Tagged) -> Ints:
    """The right tag for each word of a trace."""
    return gold.tags[take_segments(gold.starts, trace.items)[1]]


def explain_tag(task: SentenceTask, trace: Tagged, word: int, right: int) -> Iterator[Exhibit]:
    """One word of a trace, marked in its sentence, with the agent's tag and the right one."""
    episode, position = segment_of(trace.starts, word)
    words = task.items[trace.items[episode]]
    title = f"Word {position + 1} of episode {episode + 1}, marked, with the agent's tags so far"
    yield draw_sentence(trace.tagged(episode, words, task.outputs, position + 1), title, marked=[position])
    answers = ("the agent's tag", task.outputs[trace.tags[word]]), ("the right tag", task.outputs[right])
    yield Table("The decision", ("", ""), [("the word", words[position]), *answers], ONLY_THE_RIGHT_ANSWER)
