import json

import jsonschema
import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import fourfold as ff
from fourfold.scenario.read import parse_yaml

BASE = "extends: checkers-lms\n"


@pytest.fixture
def load(tmp_path, registry):
    def load(text, *changes, encoding="utf-8", newline="\n"):
        path = tmp_path / "my scénario.yaml"
        path.write_text(text, encoding=encoding, newline=newline)
        return ff.Scenario.load(path, set=changes, plugins=registry)

    return load


@pytest.mark.parametrize(
    ("text", "line", "parts"),
    [
        ("agent:\n  critic: sucessor", 3, ["agent.critic: unknown critic", "Did you mean 'successor'?"]),
        ("agent:\n  critic: lms", 3, ["agent.critic", "learning element"]),
        ("agent:\n  learning_element:\n    rat: 1", 4, ["agent.learning_element.rat: unknown key", "'rate'"]),
        ("experiance: {episodes: 1}", 2, ["Did you mean 'experience'?"]),
        (
            "agent:\n  learning_element:\n    rate: -1",
            4,
            ["agent.learning_element.rate: -1", "greater than 0"],
        ),
        (
            "agent:\n  learning_element:\n    rate: 0,01",
            4,
            ["'0,01' is not allowed", "number", "decimal point"],
        ),
        ("agent:\n  learning_element: {rate: 0,01}", 3, ["decimal point"]),
        ("experience: {episodes: 10.000}", 2, ["experience.episodes: '10.000'", "thousands: 10000"]),
        ("experience:\n  episodes: 1,000,000", 3, ["thousands: 1000000"]),
        ("My own scenario\nseed: 1", 2, ["a title needs a #"]),
        ("agent:\n  learning_element:\n    rate: .inf", 4, ["finite"]),
        ("agent:\n  learning_element:\n    rate: {start: 1, end: 1}", 4, ["'episodes' or 'steps'"]),
        (
            "agent:\n  problem_generator:\n    explore:\n      start: 2\n      end: 0\n      steps: 5",
            5,
            ["explore.start: 2"],
        ),
        ("agent:\n  performance_element: {depth: 1.5}", 3, ["depth: 1.5", "integer"]),
        ("agent:\n  performance_element: {depth: true}", 3, ["depth: true"]),
        ("critic: successor", 2, ["Did you mean 'agent.critic'?"]),
        ("experience: {episodes:300}", 2, ["a space after the colon"]),
        ("agent: [critic]", 2, ["agent: this must be a mapping"]),
        ("seed: 1\nseed: 2", 3, ["seed: this key is repeated", "line 2"]),
        ("seed: 1\nSeed: 2", 3, ["this key is repeated"]),
        ("hypothesis: mlp", 2, ["hypothesis.features: this key is missing"]),
        ("experience: {passes: 2}", 2, ["experience.passes", "no fixed set"]),
        (
            "agent:\n  critic: truth",
            3,
            ["'truth' does not fit the task 'checkers'", "These fit:", "successor"],
        ),
        ("measures:\n  =cmd: tournament", 3, ["cannot have this name"]),
        ("seed: !!python/object/apply:os.getpid []", 2, ["seed: the tag", "plain data"]),
        ("agent:\n\tcritic: successor", 3, ["spaces, not tabs"]),
        ("description: 'open\nseed: 1", 2, ["not valid YAML"]),
        ("seed: 1\n---\nseed: 2", 4, ["second document"]),
        ("format: 2", 2, ["format 2", "Upgrade"]),
        ("plugins: [mine]", 2, ["'mine' is missing", "--plugin mine.py"]),
        ("seed: &a [*a]", 2, ["alias"]),
        ("seed: " + "[" * 5000, 2, ["nested more than 32"]),
    ],
)
def test_an_error_gives_file_line_key_and_remedy(load, text, line, parts):
    with pytest.raises(ff.InputError) as caught:
        load(BASE + text)
    assert f"my scénario.yaml, line {line}: " in str(caught.value)
    assert all(fault.remedy for fault in caught.value.each())
    for part in parts:
        assert part in str(caught.value)


def test_all_faults_are_reported_together(load):
    with pytest.raises(ff.InputError) as caught:
        load(BASE + "seed: x\ntask: chess\nagent: {critic: {sde: first}}")
    assert [fault.line for fault in caught.value.each()] == [2, 3, 4]


def test_explosions_and_oversize_files_are_refused(load):
    laughs = "a0: &a0 [x, x]\n" + "".join(f"a{i}: &a{i} [{f'*a{i - 1}, ' * 9}]\n" for i in range(1, 30))
    with pytest.raises(ff.InputError, match="aliases expanded"):
        load(laughs)
    with pytest.raises(ff.InputError, match="larger than the limit"):
        load(BASE + "# padding\n" * 100_000)


def test_extends_in_a_circle_is_refused(load, tmp_path):
    (tmp_path / "other.yaml").write_text("seed: 1\nextends: my scénario.yaml", encoding="utf-8")
    with pytest.raises(ff.InputError, match=r"other\.yaml, line 2: extends: .* circle"):
        load("extends: other.yaml")


def test_options_merge_unless_use_changes(load):
    merged = load(BASE + "agent:\n  problem_generator: {plies: 9}\n  critic: {side: first}").agent
    assert (merged.problem_generator.plies, merged.problem_generator.explore, merged.critic.side) == (
        9,
        0.02,
        "first",
    )
    assert load(BASE, "agent.problem_generator=random-openings").agent.problem_generator.explore == 0.02
    assert load(BASE, "agent.problem_generator.use=largest-errors").agent.problem_generator.explore == 0
    assert load(BASE, "measures.vs_material.opponent.depth=3").measures["vs_material"].opponent.depth == 3
    assert list(load(BASE, "measures.vs_random=null").measures) == ["vs_material"]
    assert load(BASE, "description=a: b # c").description == "a: b # c"


def test_numbers_and_words_mean_what_they_seem_to(load):
    scenario = load(
        BASE
        + "description: no\nseed: 010\nexperience: {episodes: 1e3}\nagent: {learning_element: {rate: 1e-3}}"
    )
    assert (scenario.description, scenario.seed) == ("no", 10)
    assert (scenario.experience.episodes, scenario.agent.learning_element.rate) == (1000, 0.001)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(load, encoding, newline):
    text = BASE + "description: |\n  Café “naïve”\n  £5\n"
    assert load(text, encoding=encoding, newline=newline).to_yaml() == load(text).to_yaml()


def test_empty_lines_titles_and_no_break_spaces_change_nothing(load):
    pasted = (
        "# My own\n\n---\n"
        + BASE
        + "\n  \nagent:\n\n\xa0\xa0critic:\xa0{use: lambda-return,\xa0lam: 0.25}\n\n"
    )
    assert load(pasted).agent.critic.lam == 0.25


def test_letter_case_and_hyphens_change_nothing(load):
    typed = load(
        "Extends: Checkers-LMS\nAgent:\n  Learning-Element: {Use: LMS, Rate: 1E-3}\n  critic: Lambda_Return"
    )
    assert (
        typed.to_yaml()
        == load(BASE, "agent.learning_element.rate=0.001", "agent.critic=lambda-return").to_yaml()
    )


def test_paths_start_from_their_own_file_or_from_the_working_folder(load, tmp_path, monkeypatch):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "base.yaml").write_text(BASE + "measures: {vs_random: {openings: a.txt}}")
    monkeypatch.chdir(tmp_path.parent)
    scenario = load("extends: deep/base.yaml", "measures.vs_material.openings=b.txt")
    assert [m.openings for m in scenario.measures.values()] == [
        tmp_path / "deep" / "a.txt",
        tmp_path.parent / "b.txt",
    ]
    with pytest.raises(
        ff.InputError, match=r"base\.yaml, line 2: measures\.vs_random\.openings: there is no file"
    ):
        scenario.check_files()


def test_every_shipped_scenario_matches_the_schema_and_reads_back_as_resolved(cli, registry):
    validator = jsonschema.Draft202012Validator(json.loads(cli("schema").out))
    validator.check_schema(validator.schema)
    for offer in registry.scenarios:
        if not offer.name.startswith("study-"):
            resolved = ff.Scenario.load(offer.name, plugins=registry).to_yaml()
            assert ff.Scenario.from_yaml(resolved, plugins=registry).to_yaml() == resolved
            validator.validate(parse_yaml(resolved, "resolved").plain())
            validator.validate(parse_yaml(offer.thing.read_text(encoding="utf-8"), "shipped").plain())
    assert not validator.is_valid({"agent": {"critic": "sucessor"}})
    assert not validator.is_valid({"agent": {"performance_element": {"use": "search", "depth": 0}}})


FUZZ = settings(
    max_examples=150, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
KEYS = "agent critic use lms rate measures seed task experience batch features hypothesis learning_element"
WORDS = st.sampled_from([*KEYS.split(), "opponent", "plugins", "format", "x"])
VALUES = st.recursive(
    WORDS | st.integers() | st.floats() | st.none() | st.booleans(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=3),
)


@FUZZ
@given(
    st.lists(WORDS, min_size=1, max_size=4),
    VALUES.map(json.dumps) | st.text("{}[]:,&*!'\" #-1e.a\\", max_size=8),
)
def test_any_override_is_taken_or_refused_with_its_place(load, key, value):
    try:
        scenario = load(BASE, f"{'.'.join(key)}={value}")
    except ff.InputError as error:
        assert all(fault.file for fault in error.each())
    else:
        assert (
            ff.Scenario.from_yaml(scenario.to_yaml(), plugins=scenario.registry).to_yaml()
            == scenario.to_yaml()
        )


@FUZZ
@given(
    st.recursive(
        st.integers(-99, 10**9) | st.text("ab :#'\n-é") | st.none() | st.booleans(),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    )
)
def test_what_pyyaml_writes_reads_back(value):
    assert parse_yaml(yaml.safe_dump(value), "text").plain() == value
