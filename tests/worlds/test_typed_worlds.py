"""Maps, rules and percepts as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fourfold as ff
from fourfold_worlds import ACTIONS, PERCEPTS, Grid, ModelBased, Vacuum
from fourfold_worlds.grid.maps import LONGEST_SIDE, read_map
from fourfold_worlds.vacuum.percepts import in_words, read_percept
from fourfold_worlds.vacuum.rules import REMEMBERED, SENSED, match

FUZZ = settings(max_examples=150, derandomize=True, deadline=None, database=None)
BOOK = ["...+", ".#.-", "S..."]
SYMBOLS = ".#S+-GC"


def save(folder, lines, ending="\n", encoding="utf-8"):
    path = folder / "my wörld.yaml"
    path.write_bytes((ending.join(lines) + ending).encode(encoding))
    return path


def grid_file(folder, rows, *more, **how):
    """Its map begins on line 4."""
    return save(folder, ["extends: grid-4x3", "task:", "  map: |", *(f"    {r}" for r in rows), *more], **how)


def rules_file(folder, rules, **how):
    """Its rules begin on line 5."""
    head = ["extends: vacuum-model", "agent:", "  performance_element:", "    rules:"]
    return save(folder, [*head, *(rule and f"      - {rule}" for rule in rules)], **how)


def refusal(path):
    with pytest.raises(ff.InputError) as caught:
        ff.Scenario.load(path)
    return caught.value.each()[0]


SAVED = [{}, {"ending": "\r\n", "encoding": "utf-8-sig"}, {"ending": "\r"}, {"encoding": "utf-16"}]


@pytest.mark.parametrize("how", SAVED, ids=str)
@pytest.mark.parametrize(
    "rows",
    [
        [".\t.\t.\t+", ".\t#\t.\t-", "S\t.\t.\t."],
        [". . . +  ", ". # . -\t", "s . . . "],
        ["", "...+", "", " . # .  -", "S...", ""],
        ["…+", ".#.–", "S…"],
        [".\u00a0.\u00a0.\u00a0+", ". # . −", "S . . ."],
    ],
    ids=["tabs", "trailing spaces and case", "blank lines", "word processor", "slide"],
)
def test_a_map_reads_the_same_however_it_is_typed_and_saved(tmp_path, rows, how):
    assert ff.Scenario.load(grid_file(tmp_path, rows, **how)).task.layout == BOOK


@pytest.mark.parametrize("how", SAVED[:2], ids=str)
@pytest.mark.parametrize(
    ("rows", "line", "cause"),
    [
        (["..+", "S?."], 5, "'?' is not a kind of square"),
        (["", ". . +1", "S . ."], 5, "'1' is not a kind of square"),
        (["..+", "", "S.", "..."], 6, "this row has 2 squares"),
        (["#####", "#S +#", "#####"], 5, "this row has 4 squares"),
        (["#S  #", "#  +#"], 5, "not below the first row's"),
        (["..+", "..."], 3, "no start"),
        (["S" + "." * LONGEST_SIDE], 4, "at most 200"),
        (["S"] * (LONGEST_SIDE + 1), 204, "at most 200"),
    ],
)
def test_a_malformed_map_is_reported_with_its_line(tmp_path, rows, line, cause, how):
    error = refusal(grid_file(tmp_path, rows, **how))
    assert (error.line, cause in error.cause) == (line, True)


def test_the_command_names_the_maps_line(cli, tmp_path):
    status, _, err = cli("validate", grid_file(tmp_path, ["..+", "S?."]))
    assert status == 2
    assert "line 5:" in err


@pytest.mark.parametrize("text", ["\n    . . +\n    S . .", ">\n    ..+\n    S.."])
def test_rows_that_yaml_has_joined_are_not_taken_for_one_row(tmp_path, text):
    with pytest.raises(ff.InputError, match=r"line 3.*Write 'map: \|'"):
        ff.Scenario.load(save(tmp_path, ["extends: grid-4x3", "task:", f"  map: {text}"]))


@pytest.mark.parametrize(
    "line", ["step_reward: -0,04", "squares: {G: {reward: 0,5}}", "squares: {G: {reward: '0,5', ends: true}}"]
)
def test_a_decimal_comma_in_a_reward_is_named_with_its_line(tmp_path, line):
    error = refusal(grid_file(tmp_path, BOOK, f"  {line}"))
    assert (error.line, "decimal point" in error.remedy) == (7, True)


@pytest.mark.parametrize("base", ["grid-4x3", "vacuum-reflex"])
@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("\n    ####\n    #S.#\n    ####", 4),
        ("\n    # # #\n    S..", 4),
        ("\n    S..\n    #..", 5),
        ("#S.#", 3),
        ("|\n     S..\n    #..", 5),
        ("|\n    S . .\n# . .", 5),
    ],
)
def test_a_row_that_yaml_takes_for_a_comment_is_not_lost(tmp_path, base, text, line):
    error = refusal(save(tmp_path, [f"extends: {base}", "task:", f"  map: {text}", "seed: 1"]))
    assert (error.line, "for a comment" in error.cause) == (line, True)


def test_real_comments_may_follow_a_map(tmp_path):
    path = grid_file(tmp_path, ["#..+", "S..."], "   # the usual slip", "# ----------", "  slip: 0.1  # 10%")
    assert ff.Scenario.load(path).task.layout == ["#..+", "S..."]


@st.composite
def maps(draw):
    width = draw(st.integers(1, 6))
    rows = draw(st.lists(st.text(SYMBOLS, min_size=width, max_size=width), min_size=1, max_size=5))
    return ["S" + rows[0][1:], *rows[1:]]


@FUZZ
@given(
    maps(),
    st.sampled_from(["", " ", "\t", "  "]),
    st.sampled_from(["\n", "\r\n", "\r", " \n\n"]),
    st.booleans(),
)
def test_a_generated_map_reads_back_as_itself(rows, gap, ending, lower):
    text = ending.join(gap.join(row) for row in rows) + "\n"
    assert read_map(text.lower() if lower else text, SYMBOLS) == rows


@FUZZ
@given(maps(), st.data())
def test_a_spoilt_row_is_the_one_that_is_blamed(rows, data):
    spoilt = data.draw(st.integers(0, len(rows) - 1))
    rows[spoilt] += data.draw(st.sampled_from("?é\0" + "." * (spoilt > 0)))
    with pytest.raises(ff.InputError) as caught:
        Grid(map="\n\n".join(rows))
    assert caught.value.line == 2 * spoilt + 1


@FUZZ
@given(st.sampled_from([Grid, Vacuum]), st.text("S.#  \t\n\n\r…", max_size=12) | st.text(max_size=8))
def test_any_text_is_a_world_or_a_message(kind, text):
    try:
        world = kind(map=text)
    except ff.InputError as error:
        assert error.key == ("map",)
        assert error.line is None or text.splitlines()[error.line - 1].strip()
        return
    ff.wire(world, ff.Context(world)).begin(seed=0)
    for action in range(len(world.actions)):
        percept = world.step(action).percept
        assert 0 <= percept < world.states
    assert world.scene(percept).text.count("@") == 1


@pytest.mark.parametrize("how", SAVED[:2], ids=str)
@pytest.mark.parametrize(
    "rules",
    [
        ["IF Dirty THEN Suck", "If Open x And Not Visited x Then x", "Otherwise Wait"],
        ["if dirty, then suck.  ", "", "if  open X  and  not visited X  then X;", "otherwise, wait."],
        ['"if dirty\tthen suck"', "else if open X and not visited X then X  # anywhere new", "else wait"],
    ],
)
def test_rules_read_the_same_however_they_are_typed(tmp_path, rules, how):
    clean = ModelBased(rules=["if dirty then suck", "if open X and not visited X then X", "otherwise wait"])
    assert (
        ff.Scenario.load(rules_file(tmp_path, rules, **how)).agent.performance_element.parsed == clean.parsed
    )


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("if dirty or wood then suck", "joined by 'or'"),
        ("if dirty then suck and wait", "unknown action"),
        ("if dirty", "this is not a rule"),
        ("if dirty: suck", "not allowed"),
    ],
)
def test_a_rule_after_a_blank_line_is_blamed_on_its_own_line(tmp_path, rule, cause):
    error = refusal(rules_file(tmp_path, ["otherwise up", "", rule], ending="\r\n"))
    assert (error.line, cause in error.cause) == (7, True)


FACTS = st.sets(st.sampled_from(sorted(SENSED | REMEMBERED)), max_size=3)


@FUZZ
@given(FACTS.filter(bool), FACTS, st.sets(st.sampled_from(ACTIONS[:-1]), min_size=1), FACTS)
def test_a_generated_rule_means_what_it_says(true, false, actions, others):
    conditions = " and ".join([*true, *(f"not {fact}" for fact in false)])
    rules = ModelBased(rules=[f"if {conditions} then {' or '.join(actions)}"]).parsed
    for facts in (others, true | others, true | false):
        holds = all(fact in facts for fact in true) and not any(fact in facts for fact in false)
        assert match(rules, facts)[1] == (actions if holds else {"wait"})


@FUZZ
@given(st.sampled_from(["", "if ", "else ", "if dirty then "]), st.text(max_size=10))
def test_any_text_is_a_rule_or_a_message(start, text):
    try:
        rules = ModelBased(rules=["if dirty then suck", start + text]).parsed
    except ff.InputError as error:
        assert error.key == ("rules", 1)
    else:
        assert match(rules, {"clean"})[1] <= set(ACTIONS)


def test_every_percept_reads_back_as_itself():
    assert [read_percept(in_words(percept).upper()) for percept in PERCEPTS] == PERCEPTS
