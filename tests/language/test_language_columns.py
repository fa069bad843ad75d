"""Tags in columns and after slashes, and the spans that BIO tags mark."""

import csv
import io

import pytest

import fourfold
from fourfold import InputError
from fourfold_language import PosTagging, Sentence
from fourfold_language.tagging.spans import are_bio, with_spans

WORDS = ["1", "#", "New", "York", '"', "1/2", ",", "won"]
TAGS = ["O", "O", "B-LOC", "I-LOC", "O", "B-MISC", "O", "O"]


def lines(shape):
    return 3 * ("".join(shape.format(*pair) + "\n" for pair in zip(WORDS, TAGS, strict=True)) + "\n")


def spreadsheet(separator):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(
        [("Word", "Tag"), *3 * [*zip(WORDS, TAGS, strict=True), ("", "")]]
    )
    return out.getvalue()


FORMS = {
    "two columns": lines("{}\t{}"),
    "2000": lines("{} NN {}"),
    "2003": "-DOCSTART- -X- -X- O\n\n" + lines("{} NN I-NP {}"),
    "2003 with tabs": lines("{}\tNN\tI-NP\t{}"),
    "title": "Names in the news\n\n" + lines("{}  {} "),
    "comments": lines("{}\t{}").replace("1\t", "# sent_id = 7\n1\t"),
    "slashes": 3 * (Sentence(WORDS, TAGS).tagged() + "\n"),
    **{f"spreadsheet {separator!r}": spreadsheet(separator) for separator in ",;\t"},
}


@pytest.fixture
def read(tmp_path):
    def call(text, **options):
        (tmp_path / "t.txt").write_bytes(text.encode())
        return PosTagging(**options).read(tmp_path / "t.txt").labels.tolist()

    return call


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_sentences(read, form):
    assert read(FORMS[form]) == 3 * [Sentence(WORDS, TAGS)]


def test_another_column_can_be_learned(read):
    assert set(read(FORMS["2003"], column=2)[0].tags) == {"NN"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FORMS["2000"].replace("York NN", "York", 1), "line 4: this line has 2 columns, not 3"),
        (FORMS["slashes"] + "we/O won\n", "line 4: the word 'won' has no tag"),
        ("see you\nat lunch\n", "there are no tagged sentences"),
    ],
)
def test_a_fault_is_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_quotation_marks_in_conllu_are_words(read):
    words = ['""""', '""', '"Hi"']
    text = "".join(f"{n}\t{word}\t_\tX\t_\t_\t0\t_\t_\t_\n" for n, word in enumerate(words, 1))
    assert read(text)[0].words == words


@pytest.mark.parametrize(
    ("tags", "spans"),
    [
        ("B-A I-A O B-A B-A", [("A", 0, 2), ("A", 3, 4), ("A", 4, 5)]),
        ("I-A I-B I-B O I-B", [("A", 0, 1), ("B", 1, 3), ("B", 4, 5)]),
        ("S-A B-A E-A I-A", [("A", 0, 1), ("A", 1, 3), ("A", 3, 4)]),
    ],
)
def test_spans_are_counted_as_conlleval_counts_them(tags, spans):
    assert with_spans(Sentence(tags.split(), tags.split())).brackets == spans
    assert are_bio(tags.split()) and not are_bio(["NN", "IN", "O"])


def test_a_tagger_of_names_reports_span_f1_and_answers_in_columns(tmp_path):
    text = "".join(f"we O\nsaw O\nNew B-LOC\nYork I-LOC\nday{n} O\n\n" for n in range(40))
    (tmp_path / "t.conll").write_text(text)
    run = fourfold.run("pos-tagging", set={"task.train": tmp_path / "t.conll", "measures.spans": "span-f1"})
    assert run.scores["spans"].value == run.scores["accuracy"].details["span_f1"] == 1
    assert run.predict("saw O\nNew O\nYork O\n") == ["saw O O", "New O B-LOC", "York O I-LOC"]
    assert run.predict("we/B-LOC saw/O") == run.predict("we saw") == ["we/O saw/O"]
