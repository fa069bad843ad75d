"""Reading and writing PDN, and replaying it by the rules."""

import json
import random

import pytest

from fourfold import InputError
from fourfold_checkers import (
    Board,
    Checkers,
    Comment,
    Nag,
    PdnGame,
    Ply,
    Setup,
    parse_pdn,
    read_pdn,
    replay_all,
    write_pdn,
)
from fourfold_checkers.notation.pdn_reading import DEEPEST_VARIATION, LARGEST_PDN

GOOD = '[Event "A"]\n[Result "1-0"]\n1. 11-15 22-18 2. 15x22 25x18 1-0\n\n'


def replay(text):
    return replay_all(parse_pdn(text))


def last(record):
    return Checkers().position(record.last[0])


def test_tinsley(cli, shared):
    report = json.loads(cli("checkers", "replay", shared("checkers-games/tinsley.pdn"), "--json").out)
    assert (report["games"], report["legal"]) == (724, 723)
    assert [(e["game"], e["ply"], e["move"]) for e in report["errors"]] == [(541, 123, "32-28")]


def test_collections_replay(shared):
    for name, games, legal in [
        ("beginner", 58, 58),
        ("lpc", 100, 100),
        ("inferno", 68, 68),
        ("bridges", 267, 266),
    ]:
        records, faults = replay_all(read_pdn(shared(f"checkers-games/{name}.pdn")))
        assert (len(records) + len(faults), len(records)) == (games, legal)  # one bridge is an empty board


def test_the_standards_files(shared):
    good, bad = (list(shared(f"pdn-standard/{name}").glob("*.pdn")) for name in ("succeed", "fail"))
    assert (len(good), len(bad)) == (18, 5)
    for path in [*good, *shared("checkers-games").glob("*.pdn")]:
        games = list(read_pdn(path))
        assert games, path
        assert not any(game.fault for game in games), path
        assert list(parse_pdn(write_pdn(games))) == games, path
    for path in good:
        assert {fault.kind for fault in replay_all(read_pdn(path))[1]} == {"variant"}, path
    for path in bad:
        assert any(game.fault for game in read_pdn(path)), path


def test_structure():
    (game,) = parse_pdn('[White "a \\"b\\""] {x} 1. 11-15!? $3 (1. 9-13 ({y} 9-14)) 1... 22-18 /W:W5:B1/ 0-1')
    assert game.tags == {"White": 'a "b"', "Result": "0-1"}
    variation = [Ply("9-13"), [Comment("y"), Ply("9-14")]]
    assert game.body == [Comment("x"), Ply("11-15", "!?"), Nag(3), variation, Ply("22-18"), Setup("W:W5:B1")]


def random_text(rng):
    return " ".join("".join(rng.choices('ab é高"\\[]{(*%1-0/', k=rng.randrange(12))).split())


def random_line(rng, depth):
    makers = [
        lambda: Ply(
            f"{rng.randint(3, 50)}{rng.choice('-x')}{rng.randint(1, 50)}", rng.choice(["", "!", "(?)"])
        ),
        lambda: Comment(random_text(rng)),
        lambda: Nag(rng.randrange(256)),
        lambda: Setup("W:W5:B1"),
        lambda: random_line(rng, depth - 1),
    ]
    return [maker() for maker in rng.choices(makers, [6, 2, 1, 1, depth], k=rng.randint(1, 12))]


def test_written_games_read_back_the_same():
    rng = random.Random(0)
    games = [PdnGame({"Event": random_text(rng)}, random_line(rng, 2)) for _ in range(300)]
    again = list(parse_pdn(write_pdn(games)))
    assert again == games
    assert not any(game.fault for game in again)


def test_replay_agrees_with_the_board():
    rng = random.Random(1)
    for _ in range(30):
        board, body = Board(), []
        while not board.outcome():
            move = rng.choice(board.legal_moves)
            ends = [(other.path[0], other.path[-1]) for other in board.legal_moves]
            short = rng.random() < 0.5 and ends.count((move.path[0], move.path[-1])) == 1
            body.append(Ply(f"{move.path[0]}x{move.path[-1]}" if short else str(move)))
            board = board.play(move)
        assert last(replay(write_pdn([PdnGame({}, body)]))[0][0]) == board


def test_damage_to_one_game_spares_the_others():
    rng = random.Random(2)
    middle = '[Event "B"]\n[FEN "B:W21-32:B1-12"]\n1. 11-15! {hm} (9-13 $1) 22-18 2. 15x22 *'
    for _ in range(2000):
        text = list(middle)
        for _ in range(rng.randint(1, 5)):
            text[rng.randrange(len(text))] = rng.choice([*'{}()[]"\\/%$*.-x?:K a09\n\0٣', ""])
        games = list(parse_pdn(GOOD + "".join(text) + "\n\n" + GOOD))
        replay_all(games)
        for game in (games[0], games[-1]):
            assert (game.moves, game.fault) == (["11-15", "22-18", "15x22", "25x18"], None), "".join(text)


@pytest.mark.parametrize(
    ("bad", "kind", "ply", "words"),
    [
        ("1. 11-15 22-18 2. 9-13 *", "move", 3, "compulsory"),
        ("1. 11-15 22-18 2. 15x22 25x18 3. 8-11 29-25 4. 4-48 *", "move", 7, "illegal"),
        ('[FEN "B:W6,7,14,15:B2"] 2x18 *', "move", 1, "2 routes"),
        ('[FEN "B:W6,7,14,15:B2"] 2x10x18 *', "move", 1, "illegal"),
        ('[FEN "B:W5:B5"] *', "position", None, "two pieces"),
        ("1. 11-15 { open", "syntax", 2, "not closed"),
        ("1. 11-15 ( 9-13 *", "syntax", 2, "not closed"),
        ("1. 11-15 22-18", "syntax", 3, "next game"),
        ("11-15 " + "(" * (DEEPEST_VARIATION + 1) + " *", "syntax", 2, "nested"),
        ('[GameType "25"] 11-15 *', "variant", None, "Russian"),
        ("1. 32-28 19-23 *", "variant", None, "larger board"),
        ("1. 22-18 11-15 *", "variant", None, "Italian"),
        ("1. c3-d4 *", "variant", None, "lettered"),
    ],
)
def test_a_bad_game_is_named_and_the_rest_are_read(bad, kind, ply, words):
    records, (fault,) = replay(GOOD + bad + "\n\n" + GOOD)
    assert (len(records), fault.game, fault.kind, fault.ply) == (2, 2, kind, ply)
    assert words in fault.cause


@pytest.mark.parametrize(
    "text",
    [
        "My games, 2024\n\n" + GOOD + "Printed from my database\n",
        GOOD + "\x1a",
        '[event “The "big" one”]\n01.11–15 22 - 18 02.15X22 25:18 ½-½',
        "11-15 22-18 15-22 25-18",
        '[FEN "?:W21-32:B1-10,12,15."] 1. ... 22-18 2. 15x22 25x18 *',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_people_save_it(tmp_path, text, encoding):
    (path := tmp_path / "games.pdn").write_text(text, encoding, newline="\r\n")
    records, faults = replay_all(read_pdn(path))
    assert ([last(record) for record in records], faults) == ([last(replay(GOOD)[0][0])], [])


@pytest.mark.parametrize(
    "piece", ["(", "{", "[", '[A "', "1", "1-", "/", " ", "!", "(!", "a1", "{\n", "[\n", "\n", "1 - "]
)
def test_long_runs_of_one_thing_are_one_game_at_most(piece):
    assert len(list(parse_pdn(piece * 100_000))) <= 1


def test_unusable_files(cli, tmp_path):
    (tmp_path / "empty.pdn").touch()
    with (tmp_path / "huge.pdn").open("wb") as file:
        file.truncate(LARGEST_PDN + 1)
    for name, words in [("empty", "no games"), ("huge", "limit"), ("absent", "cannot read")]:
        outcome = cli("checkers", "replay", f"{name}.pdn")
        assert outcome.status == 2
        assert words in outcome.err


@pytest.mark.parametrize(
    "text",
    [
        "9-13 21-17\n11-15\n",
        "Our openings\n\n# two\n1. 9-13, 21-17\n1. 11-15\n",
        "1\t9-13 21-17\tEdinburgh\n2\t11-15\t\n",
        "Ballots\nNo;Moves;Name\n1;9-13 21-17;A\n;;\n2;11-15;B\n",
        'name,FEN\nA,"B:W17,22-32:B1-8,10-13"\nB,"W:W21-32:B1-10,12,15"\n',
        "B:W17,22-32:B1-8,10-13\nW:W21-32:B1-10,12,15.\n",
        '[Event "A"]\n1. 9-13\n21-17 *\n[FEN "W:W21-32:B1-10,12,15"] *',
    ],
)
def test_openings(tmp_path, text):
    (path := tmp_path / "openings.txt").write_text(text, "utf-8")
    assert Checkers().read_openings(path) == [Board().play("9-13").play("21-17"), Board().play("11-15")]


def test_a_bad_opening_names_its_line(tmp_path):
    (path := tmp_path / "openings.txt").write_text("11-15\n9-13 21-1z\n", "utf-8")
    with pytest.raises(InputError, match="line 2"):
        Checkers().read_openings(path)


def test_ballots(shared):
    assert len(Checkers().read_openings(shared("checkers-openings/three-move-ballots.tsv"))) == 174


@pytest.mark.parametrize(
    ("text", "words"),
    [("11-15\n" * 700_000, "larger than"), ("11-15".ljust(10_001), "a line has")],
    ids=["file", "line"],
)
def test_openings_past_a_limit(tmp_path, text, words):
    (path := tmp_path / "openings.txt").write_text(text, "utf-8")
    with pytest.raises(InputError, match=words):
        Checkers().read_openings(path)
