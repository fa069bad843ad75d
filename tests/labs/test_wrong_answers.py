"""Wrong code earns under half the marks, on any seed. The checks run in this process, which is quicker."""

import sys

import numpy as np
import pytest

from fourfold import FourfoldError
from fourfold.labs import Mistake, Work
from fourfold.labs.checks import checks_in, load_checks
from fourfold.labs.lab import CHECKS, SCENARIO, find_lab
from fourfold.plugins.loose import import_file
from fourfold.plugins.registry import Registry

UPDATE = "weights += self.rate * features * error"
WORST = "starts[: len(worst)] = lesson.item[worst]"
CHOICE = 'return fresh[:1] or back or ["wait"]'
DESCRIBE = "        return (\n"
NOISE = "return (mine % 3, mine % 5, mine % 7, theirs % 3, theirs % 5, theirs % 7, mine % 2, 0, 0, 0)"
COPIES = "return (count(mine), count(theirs), count(mine) - count(theirs), count(kings), 1, 1, 0, 0, 0, 0)"
WRONG = [  # the lab, a change to its solution, and the most that it may earn
    ("lms", "weights +=", "weights -=", 3),
    ("lms", UPDATE, "weights[:] = [5, 20, -20, 8, -9, 13, -4]", 3),
    ("lms", UPDATE, "weights += self.rate * error", 3),
    ("lms", UPDATE, "weights += self.rate * features * target", 3),
    ("lms", UPDATE, "weights[:6] += self.rate * features[:6] * error", 3),
    ("lms", UPDATE, "weights += self.rng.normal(size=7)", 3),
    ("critic", "i: values[i + 2]", "i: values[i + 1]", 4),
    ("critic", "i: values[i + 2]", "i: -values[i + 1]", 4),
    ("critic", "i: values[i + 2]", "i: values[i]", 4),
    ("critic", "i: values[i + 2]", "i: values[last] * (-1) ** (last - i)", 4),
    ("explorer", WORST, "pass", 4),
    ("explorer", "-np.abs", "np.abs", 4),
    ("explorer", "lesson.item[worst]", "self.squares[-1]", 4),
    ("spam", "np.abs(spam - ham)", "self.rng.random(len(ham))", 2),
    ("spam", "np.abs(spam - ham)", "-np.abs(spam - ham)", 2),
    ("spam", "np.abs(spam - ham)", "ham - spam", 2),
    ("vacuum", CHOICE, "return ways", 3),
    ("vacuum", CHOICE, "return ways[:1]", 3),
    ("vacuum", CHOICE, 'return ["wait"]', 3),
    ("vacuum", CHOICE, "return [way for way in ways if way not in back] or ways", 4.9),
    pytest.param("features", DESCRIBE, f"        {NOISE}\n{DESCRIBE}", 4, marks=pytest.mark.slow),
    pytest.param("features", DESCRIBE, f"        {COPIES}\n{DESCRIBE}", 4, marks=pytest.mark.slow),
]


@pytest.fixture
def scores(solution, tmp_path):
    def on_several_seeds(name, old, new):
        lab, registry = find_lab(name, Registry()), Registry()
        (tmp_path / "wrong.py").write_text(solution(name, old, new), encoding="utf-8")
        module = import_file(tmp_path / "wrong.py", "wrong")
        registry.add(answer := getattr(module, lab.answer))
        for seed in range(4):
            score, hints = 0, []
            for number, check in enumerate(checks_in(load_checks(lab.folder / CHECKS))):
                rng = np.random.default_rng([seed, number])
                try:
                    check.function(Work(answer, module, seed, rng, lab.folder / SCENARIO, registry))
                    score += check.points
                except (Mistake, AssertionError, FourfoldError) as error:
                    score += check.points * getattr(error, "credit", 0)
                    hints.append(str(error))
            yield score, hints

    yield on_several_seeds
    sys.modules.pop("wrong", None)


@pytest.mark.parametrize(("lab", "old", "new", "most"), WRONG)
def test_wrong_code_earns_under_half(scores, lab, old, new, most):
    results = list(scores(lab, old, new))
    assert max(score for score, _ in results) <= most, results


def test_every_hint_about_a_missing_return_says_so(scores):
    _, hints = next(scores("lms", "return error", "pass"))
    assert hints and all("`return error`" in hint for hint in hints)
