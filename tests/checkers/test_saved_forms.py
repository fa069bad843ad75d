"""PDN, FEN lines and openings, in the forms that people save them in."""

import gzip
import json

import pytest

import fourfold as ff
from fourfold_checkers import Board, Checkers, read_pdn, replay_all

GAMES = '[Event "Écosse"]\n1. 9-13 21-17 1-0\n\n[Event "B"]\n[FEN "B:W14,23:B9"]\n1. 9x18x27 *\n'
FENS = "B:W14,23:B9\nW:W24:B10,19\n"
TABLE = "name,moves\nÉcosse,9-13 21-17\nOld Faithful,11-15\n"
OPENINGS = [Board().play("9-13").play("21-17"), Board().play("11-15")]

# Each turns a clean text into a file's name and its bytes.
FORMS = {
    "clean": lambda text: ("a.txt", text.encode()),
    "byte-order mark": lambda text: ("a.txt", text.encode("utf-8-sig")),
    "UTF-16": lambda text: ("a.txt", text.encode("utf-16")),
    "cp1252": lambda text: ("a.txt", text.encode("cp1252")),
    "gzip": lambda text: ("a.txt.gz", gzip.compress(text.encode())),
    "CRLF": lambda text: ("a.txt", text.replace("\n", "\r\n").encode()),
    "CR": lambda text: ("a.txt", text.replace("\n", "\r").encode()),
    "no last line end": lambda text: ("a.txt", text.rstrip().encode()),
    "empty lines": lambda text: ("a.txt", ("\n" + text.replace("\n", " \n\t\n")).encode()),
    "a title": lambda text: ("a.txt", f"Week 3: Zoë's games, 2024\n\n{text}".encode()),
    "a banner": lambda text: ("a.txt", f"*** Club night (2 of 3) ***\n{text}".encode()),
    "lower case": lambda text: ("a.txt", text.lower().encode()),
    "upper case": lambda text: ("a.TXT", text.upper().encode()),
    "spaces and accents in the path": lambda text: ("mes parties (2)/été 高.txt", text.encode()),
}


@pytest.fixture(params=FORMS)
def save(request, tmp_path):
    def write(text):
        name, content = FORMS[request.param](text)
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_bytes(content)
        return path

    return write


@pytest.fixture(scope="module")
def agent():
    changes = {"experience.episodes": 64, "measures": None, "agent.performance_element.progress": True}
    return ff.run("checkers-lms", set=changes)


def test_pdn(save, cli):
    games = list(read_pdn(path := save(GAMES)))
    assert [game.tag("Event").lower() for game in games] == ["écosse", "b"]
    ends = [Checkers().position(record.last[0]) for record in replay_all(games)[0]]
    assert ends == [OPENINGS[0], Board.from_fen("W:W:B27")]
    assert json.loads(cli("checkers", "replay", path, "--json").out) == {"games": 2, "legal": 2, "errors": []}


def test_fen_lines(save, agent):
    assert agent.predict(save(FENS)) == ["9x18x27", "24x15x6"]


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        TABLE.replace(",", ";"),
        TABLE.replace(",", "\t"),
        "9-13 21-17\n11-15\n",
        "".join(f"{board.fen()}\n" for board in OPENINGS),
        '[Event "A"]\n1. 9-13 21-17 *\n[Event "B"]\n1. 11-15 *\n',
    ],
)
def test_openings(save, text):
    assert Checkers().read_openings(save(text)) == OPENINGS


@pytest.mark.parametrize("title", ["We won 2-0 (just)", "The 11-15 opening", "1946/47 * Ohio"])
def test_a_title_that_has_a_result_or_a_move_in_it_is_no_game(tmp_path, title):
    (path := tmp_path / "games.pdn").write_text(f"{title}\n{GAMES}", "utf-8")
    assert [(game.line, game.fault) for game in read_pdn(path)] == [(2, None), (5, None)]


@pytest.mark.parametrize("first", ["11-15 22-18 *", "Round one: 1. 11-15 22-18 *"])
def test_a_game_without_tags_is_no_title(tmp_path, first):
    (path := tmp_path / "games.pdn").write_text(f"{first}\n{GAMES}", "utf-8")
    assert next(read_pdn(path)).moves == ["11-15", "22-18"]


@pytest.mark.parametrize("text", [f"B;W14,23;B9\n{FENS}", f"W14:B9\n{FENS}", "no positions at all\n"])
def test_a_mistyped_first_position_is_no_title(tmp_path, agent, text):
    (path := tmp_path / "boards.txt").write_text(text, "utf-8")
    for read in (agent.predict, Checkers().read_openings):
        with pytest.raises(ff.InputError, match="line 1"):
            read(path)


def test_a_cell_may_have_several_lines_but_may_not_swallow_an_opening(tmp_path):
    (path := tmp_path / "openings.csv").write_text(TABLE.replace("Écosse", '"North\nBritain"'), "utf-8")
    assert Checkers().read_openings(path) == OPENINGS
    path.write_text('moves,name\n9-13,"Edinburgh\n11-15,Old Faithful\n', "utf-8")
    with pytest.raises(ff.InputError, match=r"line 2.*quot"):
        Checkers().read_openings(path)


def test_a_file_gets_the_answers_that_typing_its_lines_would(cli, tmp_path):
    changes = {"experience.episodes": 64, "measures": None, "agent.performance_element.progress": True}
    run = ff.run("checkers-lms", set=changes, out=tmp_path / "run")
    search = run.spare_performer("test")
    played = search.engine.play(search.player(run.hypothesis), seeds=search.seeds(8))
    fens = [board.fen() for game in played.games() for board in run.task.positions(game.positions[::2])]
    (tmp_path / "boards.txt").write_text("\n".join(fens), "utf-8")
    answers = cli("predict", "run", "boards.txt").out
    assert len(answers.split()) == len(fens) > 256
    assert answers == cli("predict", "run", stdin="\n".join(fens)).out


def test_a_mistyped_first_opening_is_no_title(tmp_path):
    (path := tmp_path / "openings.txt").write_text("9 13 21 17\n11-15 23-19 8-11\n")
    with pytest.raises(ff.InputError, match=r"line 1.*Write it like 11-15"):
        Checkers().read_openings(path)


def test_openings_that_a_tournament_leaves_unplayed_are_reported(tmp_path, capsys):
    (path := tmp_path / "openings.txt").write_text("9-13 21-17\n11-15 23-19\n10-14 22-18\n")
    short = {"use": "tournament", "openings": path, "games": 4}
    ff.Run(ff.Scenario.load("checkers-lms", set={"measures.vs_random": short})).set_up_measures()
    assert "only the first 2 of 3 openings" in capsys.readouterr().err
