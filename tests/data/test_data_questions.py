"""Dates, totals and labels in a user's table, and the questions that a trained task is asked."""

import datetime

import pytest

import fourfold
from fourfold import InputError, Source
from fourfold_data import ClassifyTable, ClassifyText, RegressTable

DAYS = [datetime.date(2024, 2, 1), datetime.date(2023, 12, 31), datetime.date(2024, 3, 4)]


@pytest.fixture
def trained(tmp_path):
    def call(content, kind=ClassifyTable, **options):
        (tmp_path / "t.csv").write_text(content, encoding="utf-8")
        task = kind(train=tmp_path / "t.csv", **options)
        task.setup(None)
        examples = task.read(task.train)
        task.learn_outputs(examples.labels)
        return task, examples.items.tolist()

    return call


def dated(spelling, days=DAYS):
    return "when;y\n" + "".join(f"{day:{spelling}};{'pq'[i % 2]}\n" for i, day in enumerate(days))


@pytest.mark.parametrize(
    "spelling",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d.%m.%y", "%d/%m/%Y", "%m/%d/%y", "%d-%m-%Y", "%d-%b-%y"),
        *("%d %B %Y", "%b %d, %Y", "%A, %B %d, %Y", "%Y-%m-%dT01:00:00+01:00", "%m/%d/%Y 12:00 AM"),
        *("%d. %m. %Y", "%d%b%Y", "%Y-%m-%d 00:00:00.000"),
    ],
)
def test_every_spelling_of_a_date_is_the_same_day(trained, spelling):
    task, items = trained(dated(spelling))
    assert items == [(19754,), (19722,), (19786,)]
    assert task.describe(task.questions(Source(content=dated(spelling, DAYS[:1])))[0]) == "when = 2024-02-01"


def test_short_years_and_whole_months(trained):
    task, items = trained("born,month,y\n31.1.65,2024-02,p\n1.2.24,Mar 2024,q\n")
    assert [task.describe({"born": born, "month": month}) for born, month in items] == [
        "born = 1965-01-31, month = 2024-02-01",
        "born = 2024-02-01, month = 2024-03-01",
    ]


def test_a_doubtful_or_impossible_date_is_named(trained):
    doubtful = dated("%d/%m/%Y", DAYS[::2])
    with pytest.raises(InputError, match=r"line 2: '01/02/2024' .* could start"):
        trained(doubtful)
    assert trained(doubtful, dates="day-first")[1] == [(19754,), (19786,)]
    for slip in ("30/02/2024", "12/31/2023"):
        with pytest.raises(InputError, match=f"line 5: '{slip}' .* is not a date"):
            trained(dated("%d/%m/%Y") + f"{slip};p\n")


def test_a_row_of_totals_is_left_out(trained):
    assert trained("town,price\na,10\nb,20\nTotal,30\n", RegressTable)[1] == [("a",), ("b",)]
    assert len(trained("town,price\n" + "a,10\nb,20\n" * 3 + "Yhteensä,90\n", RegressTable)[1]) == 6
    assert len(trained("kind,price\ntotal,10\npart,20\ntotal,30\n", RegressTable)[1]) == 3


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ("Y y N n Y", "N Y"),
        ("да ДА нет да", "да нет"),
        ("+1 -1 1 1", "-1 1"),
        ("AA Aa aa", "AA Aa aa"),
        ("a A b c d", "A a b c d"),
    ],
)
def test_spellings_of_short_labels(trained, labels, classes):
    task, _ = trained("x,class\n" + "".join(f"1,{label}\n" for label in labels.split()))
    assert sorted(task.outputs) == classes.split()


@pytest.mark.parametrize(
    ("training", "asked", "rows"),
    [
        ("x;y\n1,5;p\n2;q\n", "x\n1,5\n2,5\n", [(1.5,), (2.5,)]),
        ("x;y\n1,5;p\n2;q\n", "1,5\n2,5\n", [(1.5,), (2.5,)]),
        ("a,b,y\n1,2,p\n3,4,q\n", "?,2\n1,2\n", [(1, 2)]),
        ("a,b,y\n1,2,p\n3,4,q\n", ",2\n1,2\n3,4\n", [(1, 2), (3, 4)]),
        ("red,big,p\nblue,big,q\nred,small,p\n", "red,big\n", [("red", "big")]),
    ],
)
def test_every_row_asked_is_answered(trained, training, asked, rows):
    found = trained(training)[0].questions(Source(content=asked)).tolist()
    assert len(found) == len(asked.removeprefix("x\n").split()) and found[-len(rows) :] == rows


@pytest.mark.parametrize(
    ("training", "asked", "message"),
    [
        ("a,b,y\n1.5,1,p\n2,2,q\n", "a;b\n1,125;2\n", "could be 1125 or 1.125"),
        ("a;b;y\n1,5;1;p\n2;2;q\n", "a\tb\n1.125\t2\n", "could be 1.125 or 1125"),
        ("a,b,y\n15%,1,p\n20%,2,q\n", "a,b\n15,2\n", "has no percent sign"),
        ("a,b,y\n15,1,p\n20,2,q\n", "a,b\n15%,2\n", "has a percent sign"),
    ],
)
def test_a_question_whose_numbers_could_be_misread_is_refused(trained, training, asked, message):
    with pytest.raises(InputError, match=message):
        trained(training)[0].questions(Source(content=asked))


@pytest.mark.parametrize("asked", ["b,a\n2,1125\n", "a,b\n1125 kg,2\n", "a;b\n1.125;2\n", "1125,2\n"])
def test_a_question_may_be_saved_another_way(trained, asked):
    task, _ = trained("a;b;y\n1,5 kg;1;p\n2 kg;2;q\n")
    assert task.questions(Source(content=asked)).tolist() == [(1125, 2)]


def test_the_commands_on_a_spreadsheets_export(cli, tmp_path):
    rows = "".join(f"{i},5;{'oui' if i % 2 else 'NON'};{'Élevé' if i > 20 else 'bas'}\r\n" for i in range(40))
    train, asked = tmp_path / "prêts d'été (1).csv", tmp_path / "à voir.csv"
    train.write_bytes(f"Prêts;;\r\n;;\r\nMontant;Membre;Risque\r\n{rows}élevé;;\r\n".encode("cp1252"))
    assert cli("run", "caesarian-rules", "--set", f"task.train={train}", "--out", "mon prêt").status == 0
    asked.write_bytes("nom\tMEMBRE\tmontant\nZoé\tY\t35.5\nLéa\tN\t2\n".encode("utf-16"))
    outcome = cli("predict", "mon prêt", asked)
    assert outcome.out.split() == ["Élevé", "bas"] and "none of these values of 'Membre'" in outcome.err


def test_documents_are_not_taken_from_a_column_of_dates(trained):
    task, _ = trained("label,comment\nham,see you\nspam,win it\n", ClassifyText)
    with pytest.raises(InputError, match="Give a column called 'comment'"):
        task.questions(Source(content="day,label\n2024-01-31,ham\n"))


@pytest.mark.parametrize(
    "asked",
    [
        '"win, now"\nsee you, then\n',
        "Text\nwin, now\nsee you, then\n",
        'Export of May\n\nid,sms\n1,"win, now"\n2,"see you, then"\n',
        'Export of May\n""\ntext\n"win, now"\nsee you, then\n',
        "id;sms\n1;win, now\n2;see you, then\n",
    ],
)
def test_documents_asked_in_a_spreadsheet_stay_whole(trained, tmp_path, asked):
    task, _ = trained("label,text\nham,see you\nspam,win it\n", ClassifyText)
    (tmp_path / "q.csv").write_text(asked, encoding="utf-8")
    assert task.questions(Source(tmp_path / "q.csv")).tolist() == ["win, now", "see you, then"]


@pytest.mark.parametrize("asked", ["see you\tat lunch", "Message, received\nsee you, then"])
def test_a_tab_or_a_comma_does_not_make_lines_a_table(trained, asked):
    task, _ = trained("label,text\nham,see you\nspam,win it\n", ClassifyText)
    assert task.questions(Source(content=asked)).tolist() == asked.split("\n")


def test_a_document_never_spills_into_its_label(trained):
    with pytest.raises(InputError, match="line 2: this row has too many cells"):
        trained("text,label\nsee you, then,ham\nwin a prize,spam\nok then,ham\n", ClassifyText)


def test_a_run_with_rare_classes_is_scored_on_another_file(tmp_path):
    rare = "".join(f"rare{i}\tword{i} here\n" for i in range(20))
    common = "".join(f"ham\tsee you {i}\nspam\twin prize {i}\n" for i in range(20))
    (tmp_path / "train.tsv").write_text(rare + common, encoding="utf-8")
    (tmp_path / "test.tsv").write_text("ham\tsee you\nspam\twin prize\n", encoding="utf-8")
    fourfold.run("classify-text", set={"task.train": str(tmp_path / "train.tsv")}, out=tmp_path / "run")
    again = fourfold.open_agent(
        tmp_path / "run", set={"task.test": str(tmp_path / "test.tsv")}, with_data=True
    )
    assert again.evaluate()["accuracy"].value == 1


def test_names_are_no_features_and_numbers_as_classes_are_pointed_out(cli, tmp_path):
    rows = "".join(f"pupil {chr(97 + n % 26) * (1 + n // 26)},{n % 7},{n * 1.5}\n" for n in range(60))
    (tmp_path / "marks.csv").write_text(f"name,hours,mark\n{rows}")
    outcome = cli("run", "classify-table", "--set", "task.train=marks.csv", "--out", "run")
    assert "'name' is different in every row" in outcome.err and "use regress-table" in outcome.err
    assert list(fourfold.open_agent("run").hypothesis.features.names) == ["(bias)", "hours"]


HOUSES = "state,area,price\n" + "Good,100,30\nPoor,50,10\nAverage,80,20\n" * 4
REVIEWS = "text,label\ngreat tasty,pos\nawful cold,neg\n"


@pytest.mark.parametrize(
    ("training", "name", "asked", "rows"),
    [
        (HOUSES, "q.csv", "state,area\nGood,100\n,\nPoor,50\n,\n\n", "x-x"),
        (HOUSES, "q.csv", "Houses\n\nstate,area\n\nGood,100\n?,NA\nPoor,\n", "-x-x"),
        (HOUSES, "q.csv", "state,area\nGood,100\nPoor,50\nAverage,75\n", "xxx"),
        (HOUSES, "q.csv", "state,area\nGood,100\nPoor,50\nTotal,150\n", "xx-"),
        (HOUSES, "q.csv", "state,area\n,m2\nGood,100\nPoor,50\n", "-xx"),
        (HOUSES, "q.csv", "state,area\nGood,100\nstate,area\n\nPoor,\n", "x--x"),
        (HOUSES, "q.csv", 'note,state,area\n"a\nb",Good,100\nsold,,\n,Poor,50\n', "x-x"),
        (HOUSES, "q.csv", "\nGood,100\n\nPoor,50\n", "-x-x"),
        (HOUSES, "q.csv", "state,area\n", ""),
        (HOUSES, "q.jsonl", '{"state": "Good", "area": 1}\n{}\n{"area": 2}\n', "x-x"),
        ("area,price\n1,2\n,3\n5,9\n", "q.csv", 'area\n100\n\n50\n""\n150\n', "x-x-x"),
        (REVIEWS, "q.csv", 'text\ngreat\n""\nawful\n""\n', "x-x"),
        (REVIEWS, "q.csv", "id,text\n1,great\n2,\n3,awful\n", "x-x"),
        (REVIEWS, "q.txt", "great\n\nawful\n\n", "x-x"),
        (REVIEWS, "q.txt", "great tasty\tsuperb\nawful\tcold rude slow poor\n", "xx"),
        (REVIEWS, "q.txt", "", ""),
    ],
)
def test_each_row_under_the_header_has_its_place(trained, tmp_path, training, name, asked, rows):
    task, _ = trained(training, ClassifyText if training == REVIEWS else RegressTable)
    (tmp_path / name).write_text(asked, encoding="utf-8")
    items, has_question = task.questions_by_row(Source(tmp_path / name))
    assert "".join("-x"[asks] for asks in has_question.tolist()) == rows and len(items) == rows.count("x")


def test_a_row_without_a_question_gets_an_empty_answer():
    agent = fourfold.run("classify-text", set={"experience.passes": 1})
    assert agent.predict("goal coach match\n\nrain storm wind\n\n") == ["sport", "", "weather"]
