"""The parser's critic, which holds the gold trees."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from fourfold import Critic, Exhibit, Feedback, Hypothesis, Rows, Table
from fourfold_language.drawing import draw_sentence
from fourfold_language.parsing.task import Parsing
from fourfold_language.parsing.trace import Parsed, span_text
from fourfold_language.sentences import segment_of, take_segments
from fourfold_language.tagging.critic import ONLY_THE_RIGHT_ANSWER, explain_tag, right_tags

ACTIONS = (
    "Shift puts the next word on the stack, combine joins the top two spans, and label makes the top span a "
    "bracket. The oracle's action loses no gold bracket that can still be built, and another may be as good."
)


class DynamicOracle(Critic):
    """Gives each word's right tag, and the best action wherever the parser went, even after a mistake.

    The score is the fraction of the parser's actions that lost nothing.
    """

    score_meaning = (
        "the fraction of the parser's actions that were as good as the oracle's. There is an example for "
        "each word's tag, and then one for each action"
    )

    def setup(self, task: Parsing) -> None:
        from fourfold_language.parsing.oracle import oracle_actions

        self._oracle_actions, self.task = oracle_actions, task
        self.gold, self.outputs = task.gold(), len(task.outputs)

    def assess(self, trace: Parsed, hypothesis: Hypothesis) -> Feedback:
        gold, tags = self.gold, trace.tag_count
        right = right_tags(gold, trace)
        starts, brackets = take_segments(gold.bracket_starts, trace.items)
        symbols = trace.tags.astype(np.int32).reshape(-1, 1)
        advice, _ = self._oracle_actions(
            tags, trace.starts, symbols, starts, gold.brackets[brackets], trace.actions
        )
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

    def explain(
        self, trace: Parsed, feedback: Feedback, example: int, hypothesis: Hypothesis
    ) -> Iterator[Exhibit]:
        """The word or the stack that an example is about. All the tags come first, and then the actions."""
        right = int(feedback.output[example])
        if example < len(trace.tags):
            return explain_tag(self.task, trace, example, right)
        return self._explain_action(trace, example - len(trace.tags), right)

    def _explain_action(self, trace: Parsed, action: int, right: int) -> Iterator[Exhibit]:
        episode, step = segment_of(trace.action_starts, action)
        gold, outputs = self.task.labels[trace.items[episode]], self.task.outputs
        words, answer = gold.words, trace.analysis(episode, gold.words, outputs)
        spans, built = next(islice(trace.stacks(episode), step, None))
        title = f"Episode {episode + 1} before action {step + 1}, with the stack's top span marked"
        yield draw_sentence(answer._replace(brackets=answer.brackets[:built]), title, marked=spans[-1])
        yield draw_sentence(gold, "Its gold tree", marked=spans[-1])
        rows = [
            ("the stack, with its top last", " ".join(span_text(words, span) for span in spans)),
            ("the next word", words[spans[-1].stop] if spans[-1].stop < len(words) else "(none is left)"),
            ("the agent's action", outputs[trace.tag_count + trace.actions[action]]),
            ("the oracle's action", outputs[right]),
        ]
        yield Table("The decision", ("", ""), rows, f"{ACTIONS} {ONLY_THE_RIGHT_ANSWER}")
