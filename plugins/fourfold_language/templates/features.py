"""The features of the tagger and the parser."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from fourfold import Count, Exhibit, Features, Floats, Hypothesis, InputError, Ints, State, Table, derived
from fourfold_language.arrays import (
    BEGIN,
    END,
    NEXT_WORD,
    NONE,
    PARTS,
    STATE_FIELDS,
    TAG,
    UNKNOWN,
    Gold,
    Lookup,
    Symbols,
    Text,
)
from fourfold_language.parsing.task import Parsing
from fourfold_language.sentences import Sentence, Words, starts_of
from fourfold_language.task import SentenceTask
from fourfold_language.templates.defaults import PARSING, TAGGING
from fourfold_language.templates.syntax import (
    COLUMNS,
    compile_template,
    feature_name,
    spelling,
    template_meaning,
)
from fourfold_language.tokens import fold

COMMON = 5  # a rarer word's tags in training say too little about its tags elsewhere
USUAL = 0.1  # the share of a word's uses that makes a tag usual
FEATURES_SHOWN = 3  # features shown for each output
OUTPUTS_SHOWN = 20


class Templates(Features):
    """What a tagger or parser sees at a decision: templates such as `tag[-1] word[0]`, filled in.

    Each way of filling a template in that is common enough in the training data is a feature.
    """

    tagging: list[str] | None = None
    """The templates for choosing a tag, instead of the usual ones."""
    parsing: list[str] | None = None
    """The templates for choosing a parser's action, instead of the usual ones."""
    cutoff: Count = 2
    """How often a feature must occur in the training data."""

    symbols: list[str] = derived()  # the words, shapes and affixes of the training data
    found: Symbols = derived()  # a row for each feature: its template, then the symbols that it saw
    word_counts: dict[str, int] = derived()  # for splitting raw text
    usual: dict[str, str] = derived()  # each common word's usual tags
    _numbers: dict[str, int] = derived()
    saves = ("symbols", "found", "word_counts", "usual")

    def validate(self) -> None:
        for option in ("tagging", "parsing"):
            for number, template in enumerate(getattr(self, option) or ()):
                try:
                    compile_template(template)
                except InputError as error:
                    raise InputError(error.cause, error.remedy, key=(option, number)) from None

    def setup(self, task: SentenceTask) -> None:
        from fourfold_language.templates import kernels

        self._kernels, self._outputs = kernels, task.outputs
        self.templates = list(self.tagging or TAGGING)
        self._tagging_count = len(self.templates)
        if isinstance(task, Parsing):
            self.templates += self.parsing or PARSING
        self._compiled = np.array(list(map(compile_template, self.templates)), np.int64)

    def fit(self, task: SentenceTask) -> None:
        """Replay the right decisions on the training data, and keep the features that occur often enough."""
        self._numbers = {}
        self.word_counts, self.usual = _lexicon(task.labels)
        text, gold = self.text(task.items, grow=True), task.gold()
        text.symbols[:, TAG] = gold.tags
        at_words, at_actions = _tagging_states(text.starts), _parsing_states(text, gold, task)
        found = []
        for number, template in enumerate(self._compiled):
            states = at_words if number < self._tagging_count else at_actions
            seen = self._kernels.frequent(text.symbols, states, template, self.cutoff)
            found.append(np.insert(seen, 0, number, axis=1))
        self.symbols, self.found = list(self._numbers), np.concatenate(found)
        self.restore(self.state())

    def restore(self, state: State) -> None:
        super().restore(state)
        self.found = np.array(self.found, np.int32).reshape(-1, 1 + PARTS)
        if self.found[:, 0].max(initial=0) >= len(self.templates):
            raise InputError(
                "the agent learned with more templates", "Use the features that it learned with."
            )
        self._numbers = {symbol: number for number, symbol in enumerate(self.symbols)}
        self.for_tags = self._lookup(0, self._tagging_count)
        self.for_actions = self._lookup(self._tagging_count, len(self.templates))

    def _lookup(self, first: int, end: int) -> Lookup:
        parts, numbers = np.unique(self._compiled[first:end].reshape(-1, 3), axis=0, return_inverse=True)
        table = self._kernels.table_of(self.found, first, end).copy()  # into numpy's large pages
        return Lookup(parts, numbers.reshape(-1, PARTS), table)

    def text(self, sentences: Iterable[Words], grow: bool = False) -> Text:
        """Sentences as the kernels read them, with no tags yet."""
        sentences, distinct, numbers = list(sentences), dict[str, int](), self._numbers
        word_numbers = [distinct.setdefault(word, len(distinct)) for word in chain.from_iterable(sentences)]
        attributes = chain.from_iterable(spelling(word, self.usual) for word in distinct)
        known = (numbers.setdefault(a, len(numbers)) if grow else numbers.get(a, UNKNOWN) for a in attributes)
        spellings = np.fromiter(known, np.int32).reshape(-1, len(COLUMNS) - 1)
        return Text(starts_of(map(len, sentences)), np.insert(spellings, TAG, NONE, axis=1)[word_numbers])

    @property
    def width(self) -> int:
        return len(self.found)

    def name_of(self, feature: int) -> str:
        template, *seen = self.found[feature].tolist()
        return feature_name(self.templates[template], seen, self.symbols, self._outputs)

    def meaning_of(self, feature: int) -> str:
        template = int(self.found[feature, 0])
        return template_meaning(self.templates[template], for_tags=template < self._tagging_count)

    @property
    def note(self) -> str:
        return "A feature is 1 when what its name says is true. ∅ means that nothing is there."

    def exhibits(self, performer: object, hypothesis: Hypothesis) -> Iterable[Exhibit]:
        weights, tags = hypothesis.parameters(), self.context.task.tag_count
        if self.width and len(weights) == self.width * len(self._outputs):
            table = weights.reshape(self.width, -1)
            yield self._largest_weights("tag", table[:, :tags], self._outputs[:tags])
            if len(self._outputs) > tags:
                yield self._largest_weights("action", table[:, tags:], self._outputs[tags:])

    def _largest_weights(self, kind: str, weights: Floats, outputs: Sequence[str]) -> Table:
        features, columns = np.nonzero(weights > 0)
        sizes, rows = weights[features, columns], []
        most_learned = np.argsort(-np.bincount(columns, minlength=len(outputs)), kind="stable")
        for output in np.sort(most_learned[:OUTPUTS_SHOWN]):
            own = np.flatnonzero(columns == output)
            best = features[own[np.argsort(-sizes[own], kind="stable")[:FEATURES_SHOWN]]]
            rows.append((outputs[output], ";  ".join(map(self.name_of, best))))
        return Table(f"The most telling features for each {kind}", (kind, "largest weights"), rows)


def templates_of(hypothesis: Hypothesis) -> Templates:
    """The hypothesis's features, which wiring has checked."""
    assert isinstance(hypothesis.features, Templates)
    return hypothesis.features


def _tagging_states(starts: Ints) -> Ints:
    """The state of each tagging decision."""
    states, lengths = np.full((starts[-1], STATE_FIELDS), NONE), np.diff(starts)
    states[:, BEGIN], states[:, END] = np.repeat(starts[:-1], lengths), np.repeat(starts[1:], lengths)
    states[:, NEXT_WORD] = np.arange(starts[-1])
    return states


def _parsing_states(text: Text, gold: Gold, task: SentenceTask) -> Ints:
    """The state of each action on the way to the gold trees."""
    if not isinstance(task, Parsing):
        return np.zeros((0, STATE_FIELDS), np.int64)
    from fourfold_language.parsing.oracle import oracle_actions

    return oracle_actions(task.tag_count, *text, gold.bracket_starts, gold.brackets, np.zeros(0, np.int64))[1]


def _lexicon(sentences: Iterable[Sentence]) -> tuple[dict[str, int], dict[str, str]]:
    """How often each word occurs, and the tags that each common word usually has, such as NOUN|VERB."""
    pairs = Counter(chain.from_iterable(zip(words, tags, strict=True) for words, tags, _ in sentences))
    by_word = defaultdict[str, dict[str, int]](dict)
    for (word, tag), count in pairs.items():
        tags = by_word[fold(word)]
        tags[tag] = tags.get(tag, 0) + count
    counts = {word: sum(tags.values()) for word, tags in by_word.items()}
    return counts, {
        word: "|".join(sorted(tag for tag in tags if tags[tag] >= USUAL * counts[word]))
        for word, tags in by_word.items()
        if counts[word] >= COMMON
    }
