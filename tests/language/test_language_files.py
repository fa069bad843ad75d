"""CoNLL-U, trees and word senses, as people really save them."""

import csv
import gzip
import io
import random
from itertools import count

import conllu
import pytest

import fourfold
from fourfold import Context, InputError, wire
from fourfold_language import Bracket, Parsing, PosTagging, Sentence, WordSenses
from fourfold_language.formats.columns import looks_like_columns
from fourfold_language.formats.trees import read_trees, write_tree
from fourfold_language.formats.uses import read_uses
from fourfold_language.tokens import tokenise

CONLLU = """\
# text = Zoë can't, "
1\tZoë\tZoë\tPROPN\tNNP\t_\t2\tnsubj\t_\t_
2-3\tcan't\t_\t_\t_\t_\t_\t_\t_\t_
2\tca\tcan\tAUX\tMD\t_\t0\troot\t_\t_
3\tn't\tnot\tPART\tRB\t_\t2\tadvmod\t_\t_
3.1\tgo\tgo\tVERB\tVB\t_\t_\t_\t_\t_
4\t,\t,\tPUNCT\t,\t_\t2\tpunct\t_\t_
5\t"\t"\tPUNCT\t''\t_\t2\tpunct\t_\t_

1\t#\t#\tSYM\tNN\t_\t0\troot\t_\t_
2\t3,5\t3,5\tNUM\tCD\t_\t1\tnummod\t_\t_
"""
TAGGED = ["Zoë/PROPN ca/AUX n't/PART ,/PUNCT \"/PUNCT", "#/SYM 3,5/NUM"]
TREES = """\
( (S (NP-SBJ-1 (NNP Zoë)) (VP (VBD won) (NP (-NONE- *T*-1))) (CODE <x>)))
( (CODE <TURN>))
( (NP=2 (-LRB- -LRB-) (SYM \\)))
"""
PARSED = ["(ROOT (S (NP (NNP Zoë)) (VP (VBD won))))", "(ROOT (NP (-LRB- -LRB-) (SYM \\)))"]
SENSES = 'bank_1\t2\t" the bank , Zoë said\nbank_2\t0\tbank of a river ; 3,5 "\n'
USES = [('" the bank , Zoë said', 2, "bank_1"), ('bank of a river ; 3,5 "', 0, "bank_2")]


def from_spreadsheet(text, mark, quoting=csv.QUOTE_MINIMAL):
    rows, out = [line.split("\t") for line in text.splitlines()], io.StringIO()
    writer = csv.writer(out, delimiter=mark, quoting=quoting)
    writer.writerows(row + [""] * (max(map(len, rows)) - len(row)) for row in rows)
    return out.getvalue().encode()


ANY_FILE = {
    "clean": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "cp1252": lambda text: text.encode("cp1252"),
    "gz": lambda text: gzip.compress(text.encode()),
    "no last line end": lambda text: text.rstrip().encode(),
    "empty rows": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "title": lambda text: f"My corpus (version 2)\n\n{text}".encode(),
}
COLUMNS = {f"spreadsheet {mark!r}": lambda text, m=mark: from_spreadsheet(text, m) for mark in "\t;,"}
COLUMNS["all quoted"] = lambda text: from_spreadsheet(text, "\t", csv.QUOTE_ALL)
CONLLU_FORMS = {
    "spaces": lambda text: text.replace("\t", "   ").encode(),
    "some spaces": lambda text: text.replace("\tAUX\t", " AUX  ").replace("\tSYM", " SYM").encode(),
    "tabs on a blank line": lambda text: text.replace("\n\n", "\n\t\t\n").encode(),
    "trailing tabs": lambda text: text.replace("_\n", "_\t\n").encode(),
    "numbered title": lambda text: f"1 March 2026\n{text}".encode(),
    "header": lambda text: f"ID\tFORM\tLEMMA\tUPOS\tXPOS\n{text}".encode(),
    "no blank lines": lambda text: text.replace("\n\n", "\n").encode(),
    "five columns": lambda text: "\n".join("\t".join(s.split("\t")[:5]) for s in text.split("\n")).encode(),
}
TREE_FORMS = {
    "indented": lambda text: text.replace(" (", "\n\t(").encode(),
    "not indented": lambda text: text.replace(" (", "\n(").encode(),
    "one line": lambda text: text.replace("\n", "").encode(),
    "ROOT": lambda text: text.replace("( (", "(ROOT (").encode(),
    "TOP": lambda text: text.replace("( (", "(TOP(").encode(),
    "no wrapper": lambda text: text.replace("( (", "(").replace(")\n", "\n").encode(),
    "markup": lambda text: "".join(f"<S ID=1>\n{tree}\n</S>\n" for tree in text.splitlines()).encode(),
    "markup in line": lambda text: "".join(f"<s> {tree} </s>\n" for tree in text.splitlines()).encode(),
    "comments": lambda text: ("*x* notice (c) *x*\n" + text.replace("\n", "\n# next :)\n")).encode(),
}
SENSE_FORMS = {"header": lambda text: f"sense\tposition\ttokens\n{text}".encode()}
SENSE_FORMS["positions as floats"] = lambda text: text.replace("\t2\t", "\t2.0\t").encode()


def saved(tmp_path, text, form):
    path = tmp_path / f"mes données.{'gz' if form == 'gz' else 'txt'}"
    path.write_bytes((ANY_FILE | COLUMNS | CONLLU_FORMS | TREE_FORMS | SENSE_FORMS)[form](text))
    return path


@pytest.mark.parametrize("form", ANY_FILE | COLUMNS | CONLLU_FORMS)
def test_conllu(tmp_path, form):
    assert [one.tagged() for one in PosTagging().read(saved(tmp_path, CONLLU, form)).labels] == TAGGED


@pytest.mark.parametrize("form", ANY_FILE | TREE_FORMS)
def test_trees(tmp_path, form):
    assert list(map(write_tree, Parsing().read(saved(tmp_path, TREES, form)).labels)) == PARSED


@pytest.mark.parametrize("form", ANY_FILE | COLUMNS | SENSE_FORMS)
def test_senses(tmp_path, form):
    read = WordSenses().read(saved(tmp_path, SENSES, form))
    assert [(use, use.position, sense) for use, sense in zip(read.items, read.labels, strict=True)] == USES


def test_a_folder_of_files(tmp_path, capsys):
    for name in ("a.mrg", "più/b.mrg", ".git/c.mrg"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(TREES, encoding="utf-8")
    (tmp_path / ".DS_Store").write_bytes(b"\0\1(")
    (tmp_path / "README").write_text("Our trees\n(as of May)\n", encoding="utf-8")
    assert list(map(write_tree, Parsing().read(tmp_path).labels)) == 2 * PARSED
    assert "left out: 'README'" in capsys.readouterr().err


@pytest.mark.parametrize("test", ["held out/test.conllu", "held out"])
def test_test_data_inside_the_training_folder_is_not_trained_on(tmp_path, test):
    (tmp_path / "held out").mkdir()
    (tmp_path / "train.conllu").write_text(CONLLU, encoding="utf-8")
    (tmp_path / "held out/test.conllu").write_text(CONLLU.replace("Zoë", "Max"), encoding="utf-8")
    task = PosTagging(train=tmp_path, test=tmp_path / test)
    wire(task, Context(task)).load()
    assert sorted(one.tagged() for one in task.labels) == sorted(TAGGED)
    assert task.test_items[0][0] == "Max"


@pytest.fixture(scope="module")
def agents(tmp_path_factory):
    """A tagger, a parser and a sense classifier that have learned the samples by heart."""

    def learn(scenario, text, *settings):
        path = saved(tmp_path_factory.mktemp("samples"), 5 * f"{text}\n", "gz")
        return fourfold.run(scenario, set=[f"task.train={path}", f"task.test={path}", *settings])

    batch = "experience.batch=2"
    return learn("pos-tagging", CONLLU, batch), learn("parsing", TREES, batch), learn("word-senses", SENSES)


@pytest.mark.parametrize("form", ANY_FILE | COLUMNS | CONLLU_FORMS)
def test_predict_fills_in_conllu(agents, tmp_path, form):
    untagged = CONLLU.replace("PROPN", "_").replace("NUM", "X")
    answer = [line.split("\t") for line in agents[0].predict(saved(tmp_path, untagged, form))]
    words = [f"{cells[1]}/{cells[3]}" for cells in answer if cells[0].isdecimal() and len(cells) == 10]
    assert " ".join(words) == " ".join(TAGGED)


@pytest.mark.parametrize("form", ANY_FILE | TREE_FORMS)
def test_predict_parses_the_words_of_trees(agents, tmp_path, form):
    assert agents[1].predict(saved(tmp_path, TREES.replace("(VP", "(PP"), form)) == PARSED


@pytest.mark.parametrize("form", ANY_FILE | COLUMNS | SENSE_FORMS)
def test_predict_gives_senses(agents, tmp_path, form):
    path = saved(tmp_path, SENSES.replace("bank_2", "?"), form)
    assert agents[2].predict(path) == ["bank_1", "bank_2"]


def test_no_question_is_taken_for_a_title(agents):
    mixed = "the *bank* , Zoë said\n0\tbank of a river\n?\t0\tbank of a river"
    assert agents[2].predict(mixed) == ["bank_1", "bank_2", "bank_2"]


def test_words_above_the_first_tree_are_reported(agents, capsys):
    assert agents[1].predict(f"Zoë sings\n{TREES}") == PARSED
    assert "above line 2 is read as a title" in capsys.readouterr().err


def test_accents_in_two_characters_give_the_same_features(agents):
    symbols = agents[0].hypothesis.features.text([["Zoë", "Zoe\u0308"]]).symbols.tolist()
    assert symbols[0] == symbols[1]


def test_a_tag_in_another_case_is_pointed_out(tmp_path, capsys):
    task = PosTagging(train=saved(tmp_path, CONLLU.replace("SYM", "Num"), "clean"), test_fraction=0.5)
    wire(task, Context(task)).load()
    assert "spelt alike: 'NUM', 'Num'" in capsys.readouterr().err


def test_a_book_on_one_line_is_refused(agents):
    with pytest.raises(InputError, match="line 2: this sentence is longer than the limit of 10,000"):
        agents[1].predict("Zoë won\n" + "won " * 10_001)


@pytest.mark.parametrize(
    ("task", "text", "line", "cause"),
    [
        (PosTagging, CONLLU.replace("\tAUX", "\t_"), 4, "'ca' has no universal tag"),
        (PosTagging, CONLLU.replace("4\t,", "6\t,"), 7, "out of order"),
        (PosTagging, CONLLU + "stray\n", 12, "neither a word nor a comment"),
        (PosTagging, CONLLU.replace("\tnot", "\tnot\tnot"), 5, "11 columns"),
        (PosTagging, CONLLU.replace("\tnot", ""), 5, "9 columns"),
        (PosTagging, "# global.columns = ID FORM UPOS HEAD\n" + CONLLU, 1, "do not begin ID FORM LEMMA"),
        (PosTagging, "".join(f"{n + 1}\ta\ta\tX\n" for n in range(10_001)), 10_001, "limit of 10,000"),
        (PosTagging, "Just some words.\n", None, "no tagged sentences"),
        (Parsing, CONLLU, None, "dependencies"),
        (Parsing, TREES + "(S (NN a)\n" + TREES, 4, "never closes"),
        (Parsing, TREES + "(S (NN a)))\n", 4, "never opened"),
        (Parsing, "(S (NP the dog) (VB ran))\n" + TREES, 1, "'the' has no tag"),
        (Parsing, "1 " + TREES, 1, "'1' has no tag"),
        (Parsing, "(S " + "(NN a)" * 1001 + ")", 1, "limit of 1,000"),
        (Parsing, "(S " * 450 + "(NN a)" + ")" * 450, 1, "limit of 400"),
        (Parsing, "(S " * 100_000 + "(NN a)" + ")" * 100_000, 1, "depth|limit|recursion"),
        (WordSenses, SENSES + "bank_1\t9\ttoo short\n", 3, "no word 9"),
        (WordSenses, SENSES + "bank_1\tno position\n", 3, "lacks"),
        (WordSenses, "bank_1\tmy *bank* paid\n" + SENSES, 1, "lacks"),
        (WordSenses, "bank_1\t-1\ta bank\n" + SENSES, 1, "lacks"),
        (WordSenses, "bank_1\tn/a\tthe bank was shut today\n" + SENSES, 1, "lacks"),
        (WordSenses, "".join(f"a\t2\tthe bank {n}\n" for n in range(10)), None, "count from 1"),
    ],
    ids=count(),
)
def test_a_fault_is_named_with_its_line(tmp_path, task, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        task().read(saved(tmp_path, text, "clean"))
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("task", "text"), [(PosTagging, CONLLU), (Parsing, TREES), (WordSenses, SENSES)], ids=str
)
def test_damaged_files_are_read_or_refused(tmp_path, task, text):
    rng, refused = random.Random(0), 0
    for _ in range(150):
        at = rng.randrange(len(text))
        damaged = text[:at] + rng.choice(["", *'\t\n ()"1_;²']) + text[at + rng.randrange(8) :]
        try:
            assert all(task().read(saved(tmp_path, damaged, "clean")).items)
        except InputError:
            refused += 1
    assert 0 < refused < 150


def test_written_trees_read_back():
    tree = Sentence(
        ["(", "a", ")"], ["X", "Y", "X"], [Bracket("A", 1, 2), Bracket("B", 1, 2), Bracket("C", 0, 3)]
    )
    assert read_trees(write_tree(tree), "") == [tree]


def test_ewt_is_read_as_the_conllu_library_reads_it(shared):
    path = shared("ud-english-ewt/en_ewt-ud-dev.conllu.gz")
    theirs = conllu.parse(gzip.decompress(path.read_bytes()).decode())
    wanted = [[(w["form"], w["xpos"]) for w in sentence if isinstance(w["id"], int)] for sentence in theirs]
    ours = PosTagging(tags="penn").read(path).labels
    assert [list(zip(words, tags, strict=True)) for words, tags, _ in ours] == wanted


def test_raw_text_is_split_as_the_corpus_was():
    counts = {"do": 50, "n't": 40, "don't": 1, "mr.": 9, "mr": 2, ".": 900, "l'": 30, "'s": 70}
    line = "Mr. O'Brien's “l'eau” (3.50) don’t end... हिन्दी।"
    assert " ".join(tokenise(line, counts)) == "Mr. O'Brien 's “ l' eau ” ( 3.50 ) do n’t end ... हिन्दी ।"


@pytest.mark.parametrize(
    "text",
    [
        "sense\tposition\twords\tremarks\nriver\t1\tthe bank , again\tchecked\n\nmoney\t0\tbank loans\n",
        'Text,ID,Sense,Position\n"the bank , again",7,river,1\nbank loans,8,money,0\n',
        "```tsv\nriver\t1\tthe bank , again\nmoney\t0\tbank loans\n```\n",
    ],
)
def test_uses_are_read_by_the_names_in_a_header_and_inside_a_code_fence(text):
    uses = [(sense, use.position, use) for use, sense in read_uses(text, "file")]
    assert uses == [("river", 1, "the bank , again"), ("money", 0, "bank loans")]


def test_columns_to_be_tagged_are_recognised_when_the_tags_are_not_last():
    assert looks_like_columns("The\tDET\tchecked\ndog\tNOUN\tunsure\n", {"DET", "NOUN"})
    assert not looks_like_columns("Dogs , too .\nCats , too .\n", {"NN", ",", "."})
