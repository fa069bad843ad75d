"""Workbooks, JSON Lines, ARFF, whitespace, encodings, long files and data frames."""

import datetime
import json
import math
import random
import shutil

import arff
import numpy as np
import pandas as pd
import pytest

import fourfold
from fourfold import InputError, Source
from fourfold_data import ClassifyTable, ClassifyText, RegressTable
from fourfold_data.tables import delimited

ROWS = [("New York", 1.234, "low"), ("Oslo", 1200.25, "high"), ("Oslo", -3.0, "low"), ("Bern", 4.5, "high")]
FRAME = pd.DataFrame(ROWS, columns=["town", "height", "class"])


@pytest.fixture
def read(tmp_path):
    def call(content, kind=ClassifyTable, name="t.csv", **options):
        if content is not None:
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        call.task = kind(train=tmp_path / name, **options)
        call.task.setup(None)
        examples = call.task.read(tmp_path / name)
        pairs = zip(examples.items.tolist(), examples.labels.tolist(), strict=True)
        return [(*item, label) if isinstance(item, tuple) else (item, label) for item, label in pairs]

    return call


@pytest.mark.parametrize("name", ["t.xlsx", "t.ods"])
def test_a_workbook_gives_the_values_of_its_cells(read, tmp_path, name):
    days = FRAME.assign(town=pd.date_range("2024-02-01", periods=4, freq="2D"))
    with pd.ExcelWriter(tmp_path / name) as book:
        pd.DataFrame(["Read me first"]).to_excel(book, sheet_name="Notes", index=False, header=False)
        FRAME.to_excel(book, sheet_name="Towns", index=False, startrow=2, startcol=1)
        days.to_excel(book, sheet_name="Days", index=False)
    assert read(None, name=name, decimal="comma") == ROWS
    assert read.task.questions_by_row(Source(tmp_path / name))[1].tolist() == [True] * 4
    assert [row[0] for row in read(None, name=name, sheet="days")] == [19754, 19756, 19758, 19760]
    with pytest.raises(InputError, match="has no sheet 'Town'"):
        read(None, name=name, sheet="Town")


def test_json_lines(read):
    lines = FRAME.to_json(orient="records", lines=True)
    assert read(lines) == read(FRAME.to_json(orient="records", indent=1)) == ROWS
    nested = [{"user": {"age": 30}, "label": True}, {"label": False, "user": {"age": None}}]
    (age, label), (gap, _) = read("\n".join(map(json.dumps, nested)))
    assert (age, label, read.task.schema.inputs) == (30, "True", ["user.age"]) and math.isnan(gap)
    assert read('{"text": "a\\nb c", "label": 1}\n', ClassifyText) == [("a\nb c", "1")]
    with pytest.raises(InputError, match="line 5: this is not JSON"):
        read(lines + '{"town": "Rome",\n')


@pytest.mark.parametrize(
    "content",
    [
        '"town" "height" "class"\n'
        + "".join(f'"r{n}x{n}" "{a}" {b} "{c}"\n' for n, (a, b, c) in enumerate(ROWS)),
        "town\theight\tclass\n"
        + "".join(f'"{a}"{chr(9) * n}\t{b}\t{c}\n' for n, (a, b, c) in enumerate(ROWS)),
        "# town height class\n" + "".join(f'"{a}" {b} {c}\n' for a, b, c in ROWS),
        "Heights\n\n  town  height class\n" + "".join(f'  "{a}"  {b:10} {c}\n' for a, b, c in ROWS),
    ],
)
def test_whitespace_between_the_cells(read, content):
    assert [row[-3:] for row in read(content)] == ROWS


def test_spaces_between_numbers_and_a_tab_before_a_name(read):
    assert read('17.8   7   36.\t"red car"\n9.5   3   98.\t"van"\n')[0] == (17.8, 7, 36, "red car")
    assert read("size\tname\n1 200\tvan\n2 500\tcar\n") == [(1200, "van"), (2500, "car")]


def test_all_of_wekas_syntax(read, capsys):
    head = "@relation r\n@attribute size integer [0,9] % why\n@attribute day date \"dd/MM/yyyy 'at' HH\"\n"
    head += "@attribute bag relational\n@attribute x numeric\n@end bag\n@attribute kind{a,'b c'}\n@data\n"
    rows = "3\t'01/02/2024 at 00' '1\\n2' a % why\n4,'02/02/2024 at 12',?,'b c', {2}\n"
    rows += "{1 '01/02/2024 at 00'}, {1}\n"
    assert read(head + rows) == [(3, 19754, "1\n2", "a"), (4, 19755.5, "", "b c"), (0, 19754, "", "a")]
    assert "weights are not used" in capsys.readouterr().err


def test_whatever_another_library_writes_as_arff_is_read_back(read):
    rng = random.Random(0)
    rows = [
        ["a" + "".join(rng.choices("b ,%{}'\"\\\t\né", k=8)) + "z", n / 7, "pq"[n % 2]] for n in range(200)
    ]
    attributes = [("the text", "STRING"), ("x", "REAL"), ("y", ["p", "q"])]
    assert read(arff.dumps({"relation": "r", "attributes": attributes, "data": rows})) == list(
        map(tuple, rows)
    )


@pytest.mark.parametrize(
    ("encoding", "rows"),
    [
        ("cp1251", [("этот стул отличный и мягкий", "хорошо"), ("этот шарф ужасный и жёсткий", "плохо")]),
        ("gbk", [("这个椅子非常漂亮也很温暖", "好评"), ("这个围巾非常难看也很冰冷", "差评")]),
        ("cp1252", [("it cost me £5", "dear"), ("it was 20 °C", "warm")]),
    ],
)
def test_an_encoding_is_found_and_reported(read, capsys, encoding, rows):
    content = "".join(f"{label}\t{text}\n" for text, label in 5 * rows)
    assert read(content.encode(encoding), ClassifyText) == 5 * rows
    assert "is read as" in capsys.readouterr().err


def test_a_named_encoding_is_for_the_files_that_are_not_unicode(read, tmp_path):
    assert read("text,label\nда,p\nнет,q\n".encode("cp866"), ClassifyText, encoding="cp866")[0] == ("да", "p")
    for encoding in ("cp866", "utf-8", "utf-16"):
        (tmp_path / "q.txt").write_bytes("да\n".encode(encoding))
        assert read.task.questions(Source(tmp_path / "q.txt")).tolist() == ["да"]
    with pytest.raises(InputError, match="there is no encoding 'klingon'"):
        fourfold.Scenario.load("classify-text", set={"task.encoding": "klingon"})


def with_first(name, cells):
    return f"{name},x,y\n" + "".join(f"{cell},{n % 7},{'pq'[n % 2]}\n" for n, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("name", "cells", "is_kept"),
    [
        ("customer", range(1001, 1041), False),
        ("entry", range(40, 0, -1), False),
        ("case", [f"C-{n:03}" for n in range(40) if n % 9], False),
        ("id", [n * 7 % 40 for n in range(40)], False),
        ("rank", [n * 7 % 40 for n in range(40)], True),
        ("AMOUNT_PAID", [n * 7919 % 1000 for n in range(40)], True),
        ("index", [n * n for n in range(40)], True),
    ],
)
def test_only_a_column_that_counts_the_rows_is_left_out(read, capsys, name, cells, is_kept):
    assert len(read(with_first(name, cells))[0]) == 2 + is_kept
    assert ("only counts the rows" in capsys.readouterr().err) != is_kept
    assert len(read(with_first(name, cells), keep=name)[0]) == 3
    assert len(read(with_first(name, cells), ignore="x")[0]) == 2


def test_codes_keep_their_leading_zeros(read):
    assert [row[0] for row in read(with_first("zip", ["16332", "04237"]))] == ["16332", "04237"]


def test_a_stored_scenario_keeps_its_rules_for_columns(read):
    earlier = ClassifyTable.earlier_defaults()
    assert read(with_first("zip", ["16332", "04237"]), **earlier)[1][0] == 4237
    assert len(read(with_first("customer", range(9)), **earlier)[0]) == 3
    assert len(read(with_first("PAID", [5, 90, 7]), **earlier)[0]) == 2


@pytest.mark.parametrize(("last", "rows"), [("Average,70,9", 4), ("Average,66.7,20", 3), ("Total,200,60", 3)])
def test_a_last_row_is_a_total_only_if_its_numbers_say_so(read, last, rows):
    assert len(read(f"state,area,price\nGood,100,30\nPoor,50,10\nFair,50,20\n{last}\n", RegressTable)) == rows


def long_table(rng):
    """Over 300 rows, with an oddity or two far from both ends."""
    separator, mark = rng.choice([(",", "."), (";", ","), ("\t", "."), (" ", ".")])
    rows = [["n", "zip", "x", "town", "y", "rooms"]]
    for n in range(450):
        x = f"{rng.gauss(0, 9):.4f}".replace(".", mark)
        rows.append(
            [
                str(n),
                str(rng.randrange(10**4, 10**5)),
                x,
                rng.choice(["a", '"b c"']),
                rng.choice("pq"),
                rng.choice(["1.0", "1", "02"]),
            ]
        )
    for _ in range(rng.randrange(3)):
        place = rng.randrange(310, 340)
        row = rows[place]
        odd = rng.choice(["NA", "inf", "01234", "tall", "$5", "", '"two\nlines"', '"open', "1.5"])
        cell = rng.randrange(5)
        rows[place] = rng.choice(
            [[], rows[0], row[:-1], [*row, "x"], *5 * [[*row[:cell], odd, *row[cell + 1 :]]]]
        )
    return (
        "A title\n\n"
        + "".join(separator.join(row) + "\n" for row in rows)
        + rng.choice(["", "\nSource: me\n"])
    )


def test_the_types_that_the_first_rows_suggest_never_change_the_result(read, monkeypatch):
    def outcome(content):
        try:
            return repr((read(content), read.task.questions_by_row(Source(content=content))[1].tolist()))
        except InputError as error:
            return str(error)

    rng = random.Random(0)
    contents = [long_table(rng) for _ in range(16)]
    typed = list(map(outcome, contents))
    monkeypatch.setattr(
        delimited, "_column_types", lambda rows, names, width, hints: ([object] * width, None)
    )
    assert typed == list(map(outcome, contents))
    assert sum(found.startswith("([") for found in typed) >= len(typed) / 2  # the others are refused


def test_a_data_frame_keeps_its_types():
    frame = FRAME.assign(
        code=pd.Categorical([1, 2, 1, None]),
        day=[datetime.date(2024, 2, 1), None, None, None],
        n=pd.array([1, None, 5, 2], "Int64"),
    )
    task = ClassifyTable(train=frame)
    task.setup(None)
    assert task.read(task.train).items[0].tolist() == ("New York", 1.234, "1", 19754, 1)
    items, has_question = task.frame_items(frame.reindex([1, 9, 0]))
    assert items["height"].tolist() == [1200.25, 1.234] and has_question.tolist() == [True, False, True]


def test_a_run_on_data_frames_is_stored_whole(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": rng.normal(size=200), "kind": rng.choice(["a", "b"], 200)})
    frame["y"] = 3 * frame["x"] + (frame["kind"] == "a")
    changes = {"task": "regress-table", "task.train": frame[:150], "task.test": frame[150:]}
    run = fourfold.run("grades-regression", set=changes | {"experience.passes": 2}, out=tmp_path / "first")
    whole = fourfold.run("grades-regression", set=changes | {"experience.passes": 4})
    for file in run.task.files:
        file.unlink()  # as when Python exits
    folder = shutil.move(tmp_path / "first", tmp_path / "moved")
    assert fourfold.open_agent(folder, with_data=True).evaluate()["rmse"].value == run.scores["rmse"].value
    assert fourfold.resume(folder, set={"experience.passes": 4}).scores["rmse"] == whole.scores["rmse"]
