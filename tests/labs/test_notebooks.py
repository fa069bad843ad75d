"""A right answer in a notebook is right, whatever the other cells do."""

import json

import pytest

from fourfold import labs
from fourfold.labs.lab import find_lab
from fourfold.labs.notebooks import answer_in
from fourfold.plugins.registry import Registry

LAB = find_lab("lms", Registry())
BOOM = "raise SystemExit('this must not run')"


def answer(value):
    return f"class MyLMS:\n    def value(self, weights=0):\n        return weights + {value}\n"


NOTEBOOKS = [
    ["!pip install x", "from google.colab import drive\ndrive.mount('/')", answer(6), BOOM, "not python ("],
    ["%matplotlib inline\nimport nowhere, math\nfiles = !ls\nmath?", answer("math.factorial(3)")],
    [f"%%time\n{answer(6)}{BOOM}"],
    [answer(5), answer(6), "weights = input()", "class MyLMS oops"],
    ["weights = 1 / 0", "N = 1 / 0", "N = 2", "N += 1", "N = N * 2", answer("N"), "N = 99"],
    ["def six(): return 5", answer("six()"), "N = 6\ndef six(): return N", "six(1, 2)"],
    ["T = {}\nfor i in range(9):\n    T[i] = i", "L = []\nL.append(0)", answer("T[6] + L[0]")],
    [answer(5), "def value(self): return 6\nMyLMS.value = value", "MyLMS.update(1 / 0)"],
    ["from math import *", "from nowhere import *", "pi = 6", answer("floor(pi)"), "from math import pi"],
    ["import os", "from __future__ import annotations", answer(6).replace("=0)", "=0) -> Unknown")],
    [f"%%writefile my_lms.py\n{answer(6)}", "%%writefile plot.py\nimport x", answer(5)],
    ["N = 6", "%%bash\nN=5", answer("N"), "class Other(Missing): pass", "@missing\ndef f(): pass"],
    [answer("N"), "N = 6"],
    ["import operator", "operator.add(1, None)", answer("operator.add(1, 5)")],
]


@pytest.mark.parametrize("cells", NOTEBOOKS)
def test_only_what_the_class_needs_is_run(cells):
    names = {}
    exec(answer_in(cells, LAB), names)
    assert names["MyLMS"]().value() == 6


def test_a_syntax_error_in_the_only_answer_is_reported():
    with pytest.raises(SyntaxError):
        compile(answer_in(["x = 1", answer("(")], LAB), "cell", "exec")


def test_comparing_with_the_built_in_answer_costs_nothing(solution, tmp_path):
    sources = [solution("lms"), "import fourfold as ff\nweights = ff.run('checkers-lms')", BOOM]
    cells = [{"cell_type": "code", "source": source.splitlines(keepends=True)} for source in sources]
    (tmp_path / "lab.ipynb").write_text(json.dumps({"cells": cells}), encoding="utf-8")
    assert (grade := labs.grade(tmp_path / "lab.ipynb")).full, grade


@pytest.mark.slow
@pytest.mark.parametrize("lab", ["vacuum", "critic", "features", "explorer", "spam"])
def test_every_labs_solution_passes_in_a_notebook(solution, lab, tmp_path):
    sources = [*solution(lab).split("\n\n\n"), "count = STEPS = np = 1 / 0"]
    cells = [{"cell_type": "code", "source": source} for source in sources]
    (tmp_path / "lab.ipynb").write_text(json.dumps({"cells": cells}), encoding="utf-8")
    assert (grade := labs.grade(tmp_path / "lab.ipynb")).full, grade
