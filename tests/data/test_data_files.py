"""Tables and text as people save them."""

import csv
import gzip
import io
import itertools
import math
import random
import re
import zipfile
from collections import Counter

import pytest

from fourfold import InputError, Source, read_text
from fourfold_data import BagOfWords, ClassifyTable, ClassifyText, RegressTable, words
from fourfold_data.text import counting

ROWS = [("Zürich", 1.5, "low"), ("Oslo", 1200.25, "high"), ("Oslo", -3.0, "low"), ("Zürich", 4.0, "high")]
CLEAN = "town,height,class\n" + "".join(f"{town},{height},{label}\n" for town, height, label in ROWS)
HEAD, BODY = CLEAN.replace("\n", "\n|", 1).split("|")
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
ARFF = "% note\n@RELATION x\n@attribute\ttown {Zürich,Oslo}\n"
ARFF += "@attribute 'height' integer\n@attribute class {low,high}\n@data\n"
FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", "  "),
    "padded": CLEAN.replace(",", " , "),
    "decimal commas": EUROPEAN,
    "thousands": EUROPEAN.replace("1200", "1.200"),
    "quoted thousands": CLEAN.replace("1200.25", '"$1,200.25"'),
    "full-width digits": CLEAN.replace("-3.0", "\uff0d\uff13\uff0e\uff10"),
    "excel hint": "sep=;\n" + EUROPEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "title": "Survey of 2024\n\n" + CLEAN,
    "padded title": "Survey;;\nExported;today;\n" + EUROPEAN,
    "title with commas": "Towns, heights, and more\n\n" + CLEAN,
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "no header": CLEAN.partition("\n")[2],
    "row numbers": "".join(f"{i or ''},{line}\n" for i, line in enumerate(CLEAN.splitlines())),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "spaced thousands": EUROPEAN.replace("1200", "1\u00a0200"),
    "currency codes": re.sub(r"(-?[\d.]+)", r"EUR \1", CLEAN),
    "currency signs": re.sub(r"(-?[\d,]+)", r"\1 €", EUROPEAN),
    "units": re.sub(r"([\d.]+)", r"\1 cm", CLEAN),
    "row of units": HEAD + ",(m),\n" + BODY,
    "title that is a column's name": "Class\n\n" + CLEAN,
    "empty columns": "".join(f",{line.replace(',', ',,')},,\n" for line in CLEAN.splitlines()),
    "empty column of notes": CLEAN.replace("\n", ",\n").replace("class,", "class,Notes"),
    "padded header": " Town ,HEIGHT\u00a0,  Class\n" + BODY,
    "joined files": CLEAN.replace("Oslo,-3", "\ufeffTOWN, Height,class\nOslo,-3"),
    "notes": CLEAN + "\nSource: a survey, 2024\nAll rights reserved\n",
    "padded notes": CLEAN + ",,\nMeasured in May,,\n",
    "note with no gap": CLEAN + "Source: a survey,,\n",
    "totals and notes": CLEAN + "Total,1202.75,\nAverage,300.69,-\n\nSource: a survey\n",
    "unlabelled note": CLEAN.replace("Oslo,-3", "second batch,see above,\nOslo,-3"),
    "numpy's header": "# " + CLEAN,
    "title and no header": "Towns, heights\n\n" + EUROPEAN.partition("\n")[2],
    "subtotals": CLEAN.replace("Zürich,4", "Oslo Total,1197.25,high\nZürich,4"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "R's row names": HEAD + "".join(f'"{i}",{line}\n' for i, line in enumerate(BODY.splitlines(), 1)),
    "identifiers last": "".join(f"{line},{i or 'CASEID'}\n" for i, line in enumerate(CLEAN.splitlines())),
    "arff": ARFF + CLEAN.partition("\n")[2],
}


@pytest.fixture
def read(tmp_path):
    def call(content, kind=ClassifyTable, name="données de l'été.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        call.task = kind(train=path, **options)
        call.task.setup(None)
        examples = call.task.read(path)
        pairs = zip(examples.items.tolist(), examples.labels.tolist(), strict=True)
        return [(*item, label) if isinstance(item, tuple) else (item, label) for item, label in pairs]

    return call


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_table_gives_the_same_values(read, form):
    assert read(FORMS[form]) == ROWS


def test_gzip_and_letter_case_of_names(read):
    assert read(gzip.compress(CLEAN.encode()), name="t.CSV.GZ", target=" CLASS") == ROWS
    asked = read.task.questions(Source(content="HEIGHT;extra;Town\n2,5;x;Bern\n;y;Oslo\n3;z;?\n")).tolist()
    assert asked[0] == ("Bern", 2.5) and asked[2] == ("", 3) and math.isnan(asked[1][1])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "Oslo,2,low\nOslo,tall,low\n", "line 7: 'tall' in the column 'height' is not a number"),
        (CLEAN + "Oslo,2\n", "line 6: this row has 2 cells, not 3"),
        (CLEAN + "Oslo,2,5,low\n", "line 6: this row has 4 cells"),
        (CLEAN + '"Oslo,2,low\nOslo,3,low\n', "line 6: a quotation mark"),
        ('a,b,c\nx,1,low\nx,2,"low\nx,1,low\nx,3,low"\nx,1,high\n', "line 3: a quotation mark"),
        ("a;b\n1.234;x\n2.500;y\n", "line 2: '1.234' .* could be 1.234 or 1234"),
        ("a;b;c\n1.5;2,5;x\n", "both decimal points"),
        ("a,a,c\n1,2,x\n", "two columns are called 'a'"),
        (ARFF + "Rome,1,low\n", "line 7: this is not valid ARFF"),
        (ARFF + "Oslo,12%,low,x\n", "line 7: this is not valid ARFF"),
        ("a,b\n", "no rows"),
        ("a,b\n12%,x\n15,y\n", "line 3: '15' in the column 'a' has no percent sign"),
        ("a,b\n$12,x\n€15,y\n", "line 3: '€15' in the column 'a' is not in"),
        ("a,b\n" + "1 kg,x\n2 kg,y\n3 kg,y\n4 kg,x\n5 lb,y\n", "line 6: '5 lb' .* is not a number"),
        ("a,b\n3 mai 2024,x\n4 mai 2024,y\n", "line 2: '3 mai 2024' .* months in English"),
        (BODY.replace("1.5", "#DIV/0!") + BODY, "line 1: '#DIV/0!' .* is not a number"),
        (BODY.replace("1.5", "about 2") + BODY, "line 1: 'about 2' .* is not a number"),
        (CLEAN + "class,height,town\nlow,2,Oslo\n", "line 6: the header comes again, in another order"),
        (CLEAN + "Oslo\0,2,low\n", "line 6: this is not plain text"),
        ("", "empty"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("kind", [ClassifyTable, ClassifyText])
@pytest.mark.parametrize(("name", "message"), [("a.XLSX", "Save the sheet as CSV"), ("a.csv", "Save it as")])
def test_a_workbook_is_refused(read, tmp_path, kind, name, message):
    with zipfile.ZipFile(tmp_path / name, "w") as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(InputError, match=message):
        read((tmp_path / name).read_bytes(), kind, name)
    read(CLEAN, kind, target="class")
    with pytest.raises(InputError, match=message):
        read.task.questions(Source(tmp_path / name))


@pytest.mark.parametrize("gap", ["", "?", "NA", "n/a", "N.A.", "#N/A", "NaN", "NULL", "-", "None", "-999.0"])
def test_every_spelling_of_a_missing_number(read, gap):
    found = read(CLEAN.replace("4.0", gap), missing="-999")
    assert found[:3] == ROWS[:3] and math.isnan(found[3][1])


def test_percentages_and_accountants_numbers(read):
    content = 'a,b,y\n12.5%,"$ (1,200.50)",p\n0,$ -,q\n-3 %,-$7,p\n'
    assert read(content) == [(0.125, -1200.5, "p"), (0, 0, "q"), (-0.03, -7, "p")]


def test_years_can_name_columns(read):
    rows = "".join(f"{2000 + 9 * i},{2050 - 9 * i},{'pq'[i % 2]}\n" for i in range(6))
    assert read("2023,2024,trend\n" + rows) == read(rows) and len(read(rows)) == 6


def test_a_table_longer_than_a_block_keeps_every_row_and_its_line(read):
    rows = [(f"town {i % 7}", i / 8, "pq"[i % 2]) for i in range(2000)]
    content = HEAD + "".join(f"{town},{height},{label}\n" for town, height, label in rows)
    assert read(content + "\nSource: a survey\n") == rows
    with pytest.raises(InputError, match="line 1602: 'x'"):
        read(content.replace(",200.0,", ",x,"))


def test_options_settle_what_is_ambiguous(read):
    assert read("a;b\n1.234;x\n2.500;y\n", decimal="comma") == [(1234, "x"), (2500, "y")]
    assert read("a,b,c\n1,2,x\n3,4,y\n", categorical="A", ignore=["b"]) == [("1", "x"), ("3", "y")]


def test_rows_without_a_label_are_reported(read, capsys):
    assert read("a;y\n1;2,5\n2;NA\n3;4\n", RegressTable) == [(1, 2.5), (3, 4)]
    assert "left out: 1 (line 3)" in capsys.readouterr().err


MESSAGES = [("café at five, then?", "ham"), ("win a prize now", "spam"), ("see you there", "ham")]
LINES = "".join(f"{label}\t{text}\n" for text, label in MESSAGES)


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        LINES.encode("utf-16"),
        LINES.replace("\n", "\r\n\r\n").encode("cp1252"),
        "Label\tText\n" + LINES,
        "My messages\n\nkind;sms\n" + LINES.replace("\t", ";"),
        LINES.encode("utf-8-sig"),
        LINES.replace("\n", "\r"),
        LINES.replace("\n", "\n\t\n"),
        "label|text\n" + LINES.replace("\t", "|"),
        "".join(f"{text}\t{label}\n" for text, label in MESSAGES),
        "Inbox;\n;\n LABEL ;Text \n" + LINES.replace("\t", ";"),
        "label\ttext\n" + LINES.replace("spam", "Label\tText\nspam"),
        LINES + "\t\nCollected in May\t\n",
        "label;text\n" + LINES.replace("\t", ";") + "Source: my phone;\n",
        "label,text\n" + LINES.replace("\t", ",") + "\nSource: my phone, 2024\n",
        "score;text;label\n" + "".join(f"0,{i};{text};{label}\n" for i, (text, label) in enumerate(MESSAGES)),
        "v1,v2,,\n" + LINES.replace("\t", ","),
        "id,TEXT,Label\n" + "".join(f'{i},"{text}",{label}\n' for i, (text, label) in enumerate(MESSAGES)),
    ],
)
def test_every_form_of_text_gives_the_same_documents(read, content):
    assert read(content, ClassifyText) == MESSAGES


@pytest.mark.parametrize("labels", ["ab", "01"])
@pytest.mark.parametrize("head", ["0,1,2,3", "0,1,2,kind", ",0,1,2,3", ",0,1,2,kind"])
def test_the_numbers_that_pandas_gives_to_columns_and_rows_are_not_data(read, head, labels):
    rows = [(n % 3, n % 4, n % 5, labels[n // 10]) for n in range(20)]
    lines = [",".join(map(str, (n, *row) if head[0] == "," else row)) for n, row in enumerate(rows)]
    assert read("\n".join([head, *lines])) == rows


@pytest.mark.parametrize("head", ["0,1,2", "1,2,3"])
def test_counting_is_a_header_above_words_and_data_above_numbers(read, head):
    assert read(f"{head}\n{3 * BODY}") == 3 * ROWS
    assert len(read(f"{head}\n4,5,6\n7,8,9\n")) == 3


@pytest.mark.parametrize("index", ["", ",", ",Unnamed: 0,"])
def test_two_numbered_columns_are_a_header_too(read, index):
    rows = [(n / 4, "ab"[n // 10]) for n in range(20)]
    lines = [f"{n}," * index.count(",") + f"{x},{label}" for n, (x, label) in enumerate(rows)]
    assert read("\n".join([f"{index}0,1", *lines])) == rows


@pytest.mark.parametrize("first", [",0,1", ",0,1,1"])
def test_a_first_row_with_a_gap_is_not_taken_for_an_index(read, first):
    rows = itertools.product("01", repeat=first.count(",") + 1)
    lines = [first, *map(",".join, rows)]
    assert len(read("\n".join(lines))) == len(lines)


def test_a_row_that_spells_a_header_of_numbers_is_a_repeat_only_if_its_values_are_odd(read):
    every = [(*row[:3], str(row[3])) for row in itertools.product(range(4), repeat=4)]
    lines = "".join(",".join(map(str, row)) + "\n" for row in every)
    assert read("0,1,2,3\n" + lines) == every
    assert read(2 * "0,1,2,3\n0.5,7,8,1\n1.5,8,9,0\n") == 2 * [(0.5, 7, 8, "1"), (1.5, 8, 9, "0")]


def test_a_forms_questions_are_a_header(read):
    assert read("What did you think of it?\tYour mood\n" + 5 * LINES, ClassifyText) == 5 * MESSAGES


def test_documents_without_spaces_are_not_taken_for_labels(read):
    reviews = [("很好吃", "very good"), ("不好吃", "not so good"), ("太棒了", "very good")]
    assert read("".join(f"{label}\t{text}\n" for text, label in reviews), ClassifyText) == reviews


def test_na_is_no_label_among_numbers_or_when_the_user_says_so(read):
    assert read("a,y\n1,1\n2,NA\n3,0\n") == [(1, "1"), (3, "0")]
    assert read(LINES + "NA\twho knows\n", ClassifyText, missing="NA") == MESSAGES


def test_gzipped_text(read):
    assert read(gzip.compress(LINES.encode()), ClassifyText, "mes données.tsv.gz") == MESSAGES


@pytest.mark.parametrize(
    ("content", "message"),
    [("label,text\n", "no rows"), ("day,comment,label\n2024-01-31,,p\n2024-02-01,,q\n", "Set task.t")],
)
def test_text_that_has_no_documents(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content, ClassifyText, target="label")


def test_stray_quotes_swallow_no_line(read):
    found = read('ham\t"hello there\nspam\twin now\nham\tshe said bye"\nham\tok\n', ClassifyText)
    assert [text for text, _ in found] == ['"hello there', "win now", 'she said bye"', "ok"]


def test_a_folder_for_each_class(tmp_path):
    for i, (text, label) in enumerate([*MESSAGES, ("litter", ".git")]):
        (tmp_path / label).mkdir(exist_ok=True)
        (tmp_path / label / f"{i}.txt").write_text(text, encoding="utf-8")
    examples = ClassifyText().read(tmp_path)
    assert sorted(zip(examples.items, examples.labels, strict=True)) == sorted(MESSAGES)


def test_a_corpus_divided_into_train_and_test_is_not_two_classes(tmp_path):
    for part in ("train", "test"):
        (tmp_path / part / "ham").mkdir(parents=True)
        (tmp_path / part / "ham" / "1.txt").write_text("hello", encoding="utf-8")
    with pytest.raises(InputError, match="are not classes"):
        ClassifyText().read(tmp_path)


@pytest.mark.parametrize(("name", "rows"), [("SMSSpamCollection", 5574), ("spam.csv", 5572)])
def test_the_sms_files_lose_nothing(read, shared, name, rows):
    found = read(shared(f"sms-spam/{name}").read_bytes(), ClassifyText)
    assert len(found) == rows and {label for _, label in found} == {"ham", "spam"}
    assert sum("£" in text for text, _ in found) > 250


def test_whatever_a_csv_writer_quotes_is_read_back(read):
    rng = random.Random(0)
    for _ in range(150):
        texts = ["a " + "".join(rng.choices('ab ,;"\té\n', k=rng.randrange(12))) + "z" for _ in range(8)]
        rows, out = [(text, "yes" if i % 2 else "no") for i, text in enumerate(texts)], io.StringIO()
        csv.writer(out, delimiter=rng.choice(",;\t")).writerows([("text", "label"), *rows])
        assert read(out.getvalue(), ClassifyText) == rows


def test_noise_is_read_or_refused_with_a_message(read):
    rng, refused = random.Random(0), 0
    for _ in range(600):
        content = "".join(rng.choices([*'a1,,;"\t\n\n. ', "label"], k=rng.randrange(30)))
        try:
            read(content, rng.choice([ClassifyTable, RegressTable, ClassifyText]))
        except InputError:
            refused += 1
    assert 0 < refused < 600


def test_words_in_any_script():
    assert words("WIN £5, Straße!") == ["win", "£", "5", "strasse"]
    assert words("हिन्दी भाषा。") == ["हिन्दी", "भाषा"]
    assert words("東京都") == ["東", "京", "都", "東京", "京都"]
    assert words("cafe\u0301") == words("CAFÉ")


def test_long_texts_are_counted_just_as_short_ones(monkeypatch):
    rng = random.Random(0)
    documents = [
        "".join(rng.choices("abAB1  $£é東\n\t\0.\u2028\u00a0", k=rng.randrange(30))) for _ in range(3000)
    ]
    monkeypatch.setattr(counting, "VERY_LONG_TEXT", 0)
    monkeypatch.setattr(counting, "LONG_TEXT", 0)
    monkeypatch.setattr(counting, "BLOCK_CHARACTERS", 5000)
    terms, counts = BagOfWords().count(documents)
    for row, document in enumerate(documents):
        found = {terms[term]: count for term, count in zip(*counts[row], strict=True)}
        assert found == Counter(words(document))
    assert terms == list(dict.fromkeys(word for document in documents for word in words(document)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["£5\n", "—\n", "€,", "naïve café", "temp,y\n20 °C,a\n21 °C,b\n", "price (£),n\n1,2\n"]
)
def test_short_texts_are_not_taken_for_another_encoding(tmp_path, text, encoding):
    (tmp_path / "short.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "short.txt") == text
