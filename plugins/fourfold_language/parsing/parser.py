"""The parser. It takes the best action in turn, and never sees a gold tree."""

from collections.abc import Iterator

from fourfold import Hypothesis, Ints, Problems, Source
from fourfold_language.arrays import Sampling, Text
from fourfold_language.formats.trees import write_tree
from fourfold_language.parsing.task import Parsing
from fourfold_language.parsing.trace import Parsed
from fourfold_language.sentences import untagged
from fourfold_language.tagging.tagger import GreedyTagger, rows_of_ones
from fourfold_language.task import SentenceTask
from fourfold_language.templates.features import Templates, templates_of


class GreedyParser(GreedyTagger):
    """Tags the words, and then shifts, combines and labels spans, always taking the best legal action."""

    needs = (Parsing, Templates)

    keep_tags: bool = True
    """Whether `fourfold predict` keeps the tags in trees, and in CoNLL-U's XPOS column, or tags afresh."""

    def setup(self, task: SentenceTask) -> None:
        from fourfold_language.parsing import kernels

        super().setup(task)
        self._kernels = kernels

    def perform(self, problems: Problems, hypothesis: Hypothesis) -> Parsed:
        items = self.task.chosen(problems)
        return self.decode(items, self.training(hypothesis).take(items), Sampling.of(problems), hypothesis)

    def decode(self, items: Ints, batch: Text, sampling: Sampling, hypothesis: Hypothesis) -> Parsed:
        """Tag a batch, and build its trees."""
        tagged, tags = super().decode(items, batch, sampling, hypothesis), self.task.tag_count
        model, lookup = hypothesis.kernel(), templates_of(hypothesis).for_actions
        parse = self._runner(self._kernels.parse, model.function)
        starts, indices, action_starts, actions, legal = parse(
            *model, lookup, batch, sampling, tags, len(self.task.outputs)
        )
        bracket_starts, brackets = self._kernels.brackets_of(tags, actions)
        return Parsed(
            **vars(tagged),
            tag_count=tags,
            action_starts=action_starts,
            action_rows=rows_of_ones(starts, indices, hypothesis),
            actions=actions,
            legal=legal,
            bracket_starts=bracket_starts,
            brackets=brackets,
        )

    def answer(self, source: Source, hypothesis: Hypothesis) -> Iterator[str]:
        """A tree a line."""
        questions, _ = self.questions(source, hypothesis)
        if not self.keep_tags:
            questions = [untagged(sentence.words) for sentence in questions]
        return map(write_tree, self.analyse(questions, hypothesis))
