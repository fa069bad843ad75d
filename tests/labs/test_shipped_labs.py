"""Each lab fails as handed out, passes with its reference solution, and names its typical mistakes."""

import pkgutil

import pytest

from fourfold import labs
from fourfold_labs import LABS

UPDATE = "weights += self.rate * features * error"
RECOMPUTED = "for i in range(7): weights[i] += self.rate * features[i] * (target - weights @ features)"
GAPS = "np.abs(spam - ham)"
LEAD = "count(mine | theirs),"


def slow(*cases):
    return [pytest.param(*case, marks=pytest.mark.slow) for case in cases]


MISTAKES = [
    ("lms", "weights +=", "weights -=", "sign is flipped"),
    ("lms", UPDATE, "weights[1:] += self.rate * features[1:] * error", "bias is missing"),
    ("lms", UPDATE, RECOMPUTED, "recomputed between weights"),
    *slow(
        ("lms", "- weights @ features", "- weights[1:] @ features[1:]", "bias is missing from the value"),
        ("lms", "weights += ", "weights = weights + ", "did not change"),
        ("lms", "self.rate * features", "1e-4 * features", "rate is fixed"),
        ("lms", "self.rate * features", "self.rate", "Multiply each step"),
        ("lms", "return error", "return None", "returns nothing"),
        ("critic", "i: values[i + 2]", "i: values[i + 1]", "the opponent is to move"),
        ("critic", "i: values[i + 2]", "i: -values[i + 2]", "sign is flipped"),
        ("critic", "i: values[i + 2]", "i: values[i]", "its own value"),
        ("critic", "else -values[last]", "else values[last]", "sign of the result"),
        ("critic", " and not explored[i + 1]", "", "exploratory reply"),
        ("critic", "range(last)", "range(last - 1)", "never learns of the win"),
        ("features", "count(my_men & MY_HOME)", "my_men & CENTRE", "too large"),
        ("features", LEAD, "count(theirs & THEIR_HOME),", "divide by a count"),
        ("features", '"my guards",', "", "Give one name for each"),
        ("features", "count(my_men & MY_HOME)", "count(my_men & squares(1))", "outside the class"),
        ("explorer", "np.abs(lesson.error)", "lesson.error", "use np.abs"),
        ("explorer", "self.rng.choice", "np.random.choice", "Use self.rng"),
        ("explorer", "epsilon=0.2", "epsilon=0", "Raise epsilon"),
        ("explorer", "-np.abs", "np.abs", "largest first"),
        ("vacuum", "self.visited.add(there)", "pass", "no memory"),
        ("vacuum", "or back or", "or", "dead end"),
        ("vacuum", 'or ["wait"]', "or ways", "keeps moving"),
        ("vacuum", ", {(0, 0)}", ', getattr(self, "visited", {(0, 0)})', "remembers the last one"),
        ("spam", GAPS, "spam - ham", "use np.abs"),
        ("spam", GAPS, f"-{GAPS}", "most certain"),
        ("spam", "gaps[self.asked] = np.inf", "pass", "same message again"),
    ),
]
CLASS = "class MyLMS(LearningElement):"
IMPORTS = ("import numpy as np", "import numpy as np\nfrom fourfold_learners import LMS")
RULE = pkgutil.resolve_name("fourfold_labs.lms.checks").BUILT_IN[0]
CAUGHT = f"\n        try: __import__('pkgutil').resolve_name({RULE!r})()\n        except Exception: pass"
SUCCESSOR = "return __import__('fourfold_games').Successor().assess(trace, hypothesis)"
BUILT_IN = [
    ("lms", [*IMPORTS, "(LearningElement)", "(LMS)", "def learn", "def _"]),
    *slow(
        ("lms", [CLASS, "from fourfold_learners import LMS as MyLMS\nclass Unused:"]),
        ("lms", [*IMPORTS, "def learn", "learn = LMS.learn\n    def _"]),
        ("lms", [*IMPORTS, UPDATE, UPDATE + CAUGHT]),
        ("critic", ["boards, targets = [], []", SUCCESSOR]),
        ("vacuum", ["self.new_house()", "self.new_house(); self.memory.update(percept, last_action)"]),
    ),
]


@pytest.mark.parametrize("lab", ["lms", "vacuum"])
def test_each_forbidden_function_is_named_where_it_is_defined(lab):
    for path in pkgutil.resolve_name(f"fourfold_labs.{lab}.checks").BUILT_IN:
        thing = pkgutil.resolve_name(path)
        assert f"{thing.__module__}.{thing.__name__}" == path, f"Update BUILT_IN in {lab}/checks.py"


def test_the_list_gives_a_name_first_on_each_line(cli):
    status, out, _ = cli("lab", "list")
    assert status == 0 and len(LABS) >= 6
    assert [line.split()[0] for line in out.splitlines()] == list(LABS)


@pytest.mark.parametrize("lab", ["lms", *slow(*([lab] for lab in LABS if lab != "lms"))])
def test_a_lab_fails_as_handed_out(cli, lab):
    assert cli("lab", "start", lab, "work").status == 0
    status, out, _ = cli("lab", "grade", "work")
    assert status == 1
    assert float(out.split(": ")[1].split()[0]) <= 1


@pytest.mark.parametrize("lab", LABS)
def test_a_lab_passes_with_its_solution(cli, solution, lab, tmp_path):
    labs.start(lab, "work").file.write_text(solution(lab), encoding="utf-8")
    status, out, _ = cli("lab", "grade", "work")
    assert status == 0 and "10 of 10" in out, out


@pytest.mark.slow
@pytest.mark.parametrize("lab", LABS)
def test_a_solution_passes_on_other_seeds_and_runs_as_the_handout_says(
    cli, graded, solution, lab, monkeypatch
):
    for seed in (1, 2):
        assert (grade := graded(lab, seed=seed)).full, grade
    handout = labs.start(lab, "work")
    handout.file.write_text(solution(lab), encoding="utf-8")
    monkeypatch.chdir("work")
    command = next(line for line in handout.text.splitlines() if line.startswith("fourfold run"))
    assert cli(*command.split()[1:]).status == 0


@pytest.mark.parametrize(("lab", "old", "new", "hint"), MISTAKES)
def test_a_typical_mistake_is_named(graded, lab, old, new, hint):
    grade = graded(lab, old, new)
    assert not grade.full and grade.score < grade.points
    assert hint in grade.first_fault.hint


@pytest.mark.parametrize(("lab", "changes"), BUILT_IN)
def test_calling_the_built_in_answer_earns_nothing(graded, lab, changes):
    grade = graded(lab, *changes)
    assert grade.score == 0 and grade.first_fault.outcome == "built-in"


@pytest.mark.slow
def test_an_endless_loop_in_compiled_code_is_a_time_out(graded):
    loop = "        while kings and count(mine) < 13: mine = ahead(mine)\n        return ("
    assert graded("features", "        return (", loop, seconds=1).first_fault.outcome == "time-out"


@pytest.mark.slow
def test_compiling_is_not_timed(graded):
    compiling = "import numba\nfor n in range(12): numba.njit(lambda x: np.sort(x).sum())(np.ones(3))\n"
    grade = graded("lms", CLASS, compiling + CLASS, seconds=0.5)
    assert grade.marks[0].outcome == "passed"
