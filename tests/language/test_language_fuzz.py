"""Properties of everything that this plugin parses, on seeded random input."""

import csv
import io
import random

import pytest

from fourfold import InputError, Source
from fourfold_language import Bracket, Sentence
from fourfold_language.formats.conllu import Conllu, looks_like_conllu
from fourfold_language.formats.trees import is_mostly_trees, read_trees, write_tree
from fourfold_language.formats.uses import read_questions, read_uses
from fourfold_language.templates.defaults import PARSING, TAGGING
from fourfold_language.templates.syntax import compile_template
from fourfold_language.tokens import tokenise

AWKWARD = [*"\"'#_;,()\\*<>1é", '""', '"a"', "3,5", "1-2", "<b>", "n't", "語", "word"]
NOISE = [*AWKWARD, *"\t\t\n\n  ((()))\0²\x0b\u2028", "1\t", "2\t", "\t_" * 9, "(A b)", "*x*"]
pytestmark = pytest.mark.parametrize("seed", range(3))


def words(rng):
    return rng.choices(AWKWARD, k=rng.randint(1, 6))


def table(rng, rows, width):
    """The rows as an editor saves them, or a spreadsheet."""
    if rng.random() < 0.4:
        return "".join("\t".join(row) + "\n" for row in rows)
    out = io.StringIO()
    writer = csv.writer(out, delimiter=rng.choice("\t;,"), lineterminator="\n")
    writer.writerows(row + [""] * (width - len(row)) for row in rows)
    return out.getvalue()


def test_any_words_come_back_from_conllu(seed):
    rng = random.Random(seed)
    for _ in range(200):
        sentences = [Sentence(some, rng.choices('A,";', k=len(some))) for some in (words(rng), words(rng))]
        rows = []
        for forms, tags, _ in sentences:
            pairs = enumerate(zip(forms, tags, strict=True), 1)
            rows += [["# " + " ".join(forms)], *([str(n), w, w, tag, *"______"] for n, (w, tag) in pairs), []]
        text = table(rng, rows, 10)
        assert looks_like_conllu(text)
        conllu = Conllu(text, "", "universal")
        assert conllu.sentences == sentences, text
        assert Conllu("\n".join(conllu.retagged(sentences)), "", "universal").sentences == sentences, text


def brackets(rng, start, end):
    cut = rng.randrange(start, end)
    inner = brackets(rng, start, cut) + brackets(rng, cut, end) if cut > start else []
    return inner + [Bracket(label, start, end) for label in rng.sample("ABC", rng.randrange(3))]


def test_any_tree_comes_back_however_it_is_spaced(seed):
    rng = random.Random(seed)
    for _ in range(200):
        forms = words(rng)
        tree = Sentence(forms, rng.choices(["X", "#", ":", "$"], k=len(forms)), brackets(rng, 0, len(forms)))
        text = "".join(part + rng.choice([" ", "\n", "\n\n\t"]) for part in write_tree(tree).split())
        assert read_trees(2 * text, "") == [tree, tree], text


def test_any_uses_come_back(seed):
    rng = random.Random(seed)
    for _ in range(200):
        uses = [(rng.randrange(3), [*words(rng), "bank", *words(rng)]) for _ in range(2)]
        rows = [["sense", str(position), " ".join(forms)] for position, forms in uses]
        text = table(rng, rows, 3)
        assert [[sense, str(use.position), use] for use, sense in read_uses(text, "")] == rows, text


def test_splitting_raw_text_loses_no_character(seed):
    rng = random.Random(seed)
    for _ in range(300):
        line = "".join(rng.choices([*NOISE, *".’!"], k=12))
        found = tokenise(line, {word: rng.randint(1, 9) for word in rng.sample(AWKWARD, 8)})
        assert all(found)
        assert "".join(found) == "".join(line.split())


@pytest.mark.parametrize(
    "read",
    [
        lambda text: looks_like_conllu(text) and Conllu(text, "", "penn").sentences,
        lambda text: [is_mostly_trees(text), *map(write_tree, read_trees(text, ""))],
        lambda text: read_uses(text, ""),
        lambda text: read_questions(Source(content=text)),
    ],
    ids=["conllu", "trees", "uses", "questions"],
)
def test_noise_is_read_or_refused(seed, read):
    rng, refused = random.Random(seed), 0
    for _ in range(1000):
        try:
            read("".join(rng.choices(NOISE, k=rng.randrange(30))))
        except InputError:
            refused += 1
    assert 0 < refused < 1000


def test_a_damaged_template_is_compiled_or_refused(seed):
    rng, refused = random.Random(seed), 0
    for template in 3 * (TAGGING + PARSING):
        at = rng.randrange(len(template))
        try:
            assert len(compile_template(template[:at] + rng.choice("[]-+ s9h²") + template[at + 1 :])) == 4
        except InputError:
            refused += 1
    assert 0 < refused < 3 * len(TAGGING + PARSING)
