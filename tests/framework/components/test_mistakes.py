"""A mistake in a plugin never crashes Python or passes silently: the error names its class, file and line."""

import re
from pathlib import Path

import numpy as np
import pytest

import fourfold as ff

HEAD = "import numpy as np\nimport fourfold as ff\nfrom fourfold_worlds import Steps\n"
FEATURES = "classify-text", "hypothesis.features", "ff.Features):\n    width = 2"
CRITIC = "grid-4x3", "agent.critic", "ff.Critic):\n    def assess(self, trace: Steps, hypothesis):"
GENERATOR = (
    "classify-text",
    "agent.problem_generator",
    "ff.ProblemGenerator):\n    def propose(self, count, hypothesis, lesson):",
)
FEEDBACK = "        return ff.Feedback(rows=trace.rows, row=trace.row, "
ROWS = "    def rows(self, items):\n        n = len(items); return "
PROBLEMS = "        return ff.Problems(seeds=self.seeds(count), "
CLASS_LINE = 4

# the part, its last lines, words of the message, and whether the line is the last one (or else the class's)
MISTAKES = [
    (FEATURES, ROWS + "ff.Rows(np.arange(n + 1), np.full(n, 2), np.ones(n), 2)", "columns 2 to 2", True),
    (FEATURES, ROWS + "ff.Rows(np.arange(n + 1), np.full(n, 2**32), np.ones(n), 2)", "only 0 to 1", True),
    (FEATURES, ROWS + "ff.Rows(np.arange(n + 1) * 9, np.zeros(n), np.ones(n), 2)", "`starts`", True),
    (FEATURES, ROWS + "ff.Rows.from_dense(np.ones((n - 1, 2)))", "`rows` returned", False),
    (FEATURES, ROWS + "ff.Rows.from_dense(np.ones((n, 3)))", "rows of 3", False),
    (FEATURES, "    def extract(self, item): return [1, float('nan')]", "holds nan", False),
    (FEATURES, "    def extract(self, item): return {-1: 1}", "columns -1", False),
    (FEATURES, "    def extract(self, item): return [1, item.lenght]", "lenght", True),
    (CRITIC, FEEDBACK + "target=trace.reward * np.nan)", "'target' holds nan", True),
    (CRITIC, FEEDBACK + "target=1, weight=np.inf)", "'weight' holds inf", True),
    (CRITIC, FEEDBACK + "target=1, item=[1])", "'item' has length 1", True),
    (CRITIC, FEEDBACK + "target=1, output=trace.action + 1)", "only 0 to 3", False),
    (CRITIC, FEEDBACK + "target=1, output=-1)", "outputs -1", False),
    (CRITIC, "        return ff.Critique(item=trace.row)", "'lms' needs a Feedback", False),
    (CRITIC, "        pass", "returned NoneType", False),
    (GENERATOR, PROBLEMS + "starts=np.zeros(1, int))", "'starts' has length 1", True),
    (GENERATOR, PROBLEMS + "starts=np.full(count, -1))", "items -1", False),
    (GENERATOR, PROBLEMS + "starts=np.full(count, 10**8))", "items 100000000", False),
    (GENERATOR, PROBLEMS + "explore=ff.Exploration(epsilon=2))", "epsilon", True),
    (GENERATOR, "        pass", "NoneType", False),
]


def run_with(cli, part, body, *more):
    scenario, key, start = part
    Path("mine.py").write_text(source := f"{HEAD}class Mine({start}\n{body}\n", encoding="utf-8")
    return cli("run", scenario, "--plugin", "mine.py", "--set", f"{key}=mine", *more), source.count("\n")


@pytest.mark.parametrize(("part", "body", "words", "on_last_line"), MISTAKES)
def test_the_error_names_the_users_class_file_and_line(cli, part, body, words, on_last_line):
    (status, _, err), last = run_with(cli, part, body)
    assert status == 1 and words in err and "'mine' failed" in err and "Traceback" not in err
    assert re.search(rf"class Mine, .*mine\.py, line {last if on_last_line else CLASS_LINE}\)", err)


def test_debug_adds_the_traceback(cli):
    (status, _, err), _ = run_with(cli, CRITIC, "        return 1 / 0", "--debug")
    assert status == 1 and "Traceback" in err and "return 1 / 0" in err


@pytest.mark.parametrize(
    ("scenario", "rule"),
    [
        ("classify-text", "epsilon=1.0"),
        ("steering", "epsilon=1.0"),
        ("tic-tac-toe", "bonus=1.0"),
        ("tic-tac-toe", "temperature=1.0"),
        ("tic-tac-toe", "random_first=True"),
    ],
)
def test_exploration_that_would_be_ignored_is_refused(cli, scenario, rule):
    (status, _, err), _ = run_with(
        cli, (scenario, *GENERATOR[1:]), f"{PROBLEMS}explore=ff.Exploration({rule}))"
    )
    assert status == 2 and f"explores with '{rule.split('=')[0]}'" in err


def test_a_hint_that_cannot_be_read_is_an_error(cli):
    part = (*CRITIC[:2], "ff.Critic):\n    def assess(self, trace: Steps, hypothesis: 'Missing'):")
    (status, _, err), _ = run_with(cli, part, "        pass")
    assert status == 2 and "Mine.assess" in err and "'Missing'" in err and "mine.py, line 5" in err


class Words(ff.Critique):
    words: list[str]


class Wordy(ff.Critic):
    def assess(self, trace, hypothesis) -> Words:
        return Words(item=[1], words=["no"])


class Text(ff.Hypothesis):
    pass


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"agent.critic": Wordy}, "'lms' does not fit the critic 'wordy': it needs a Feedback"),
        ({"hypothesis": Text}, "'greedy' does not fit the hypothesis 'text': it needs a Model"),
        ({"hypothesis.features": None}, "Add 'features'. These fit: .*one-hot"),
    ],
)
def test_parts_that_do_not_fit_are_refused_before_the_run(changes, words):
    with pytest.raises(ff.InputError, match=words):
        ff.Scenario.load("grid-4x3", set=changes)


def test_a_message_has_one_length():
    with pytest.raises(ValueError, match="2 items, but 'words' has length 1"):
        Words(item=["a", ("b", 1)], words=["no"])
    feedback = ff.Feedback(rows=ff.Rows.from_dense(np.eye(4)), output=[0, 1, 2, 0], target=1, choices=3)
    assert ff.Lesson.of(feedback, [1, 0, 1, 0]).error.tolist() == [1, 0, 1, 0]
    by_class = ff.Lesson.of(feedback, [0, 1, -2, 0, 0, 0, 3, 1, 1, 0, 0, 4])
    assert by_class.error.tolist() == [-2, 0, 3, 4] and len(by_class.item) == len(feedback) == 4
    assert feedback.take(slice(1, 3)).output.tolist() == [1, 2]


def test_a_kind_of_feedback_can_add_fields_to_the_usual_one():
    class Reasoned(ff.Feedback):
        reason: str

    feedback = Reasoned(rows=ff.Rows.empty(2, 1), target=3, reason="why")
    assert (feedback.reason, feedback.target.tolist()) == ("why", [3, 3])
    with pytest.raises(TypeError, match="reasn"):
        Reasoned(rows=ff.Rows.empty(2, 1), target=3, reasn="why")
