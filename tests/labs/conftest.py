"""Fixtures for the labs' tests."""

from pathlib import Path

import pytest

from fourfold import labs

SOLUTIONS = Path(__file__).parent / "solutions"


@pytest.fixture
def solution():
    """A lab's reference solution, with each `old` text replaced by the `new` one that follows it."""

    def text(lab, *changes):
        source = (SOLUTIONS / f"{lab}.py").read_text(encoding="utf-8")
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in source
            source = source.replace(old, new)
        return source

    return text


@pytest.fixture
def graded(solution, tmp_path):
    """Grade a changed reference solution."""

    def grade(lab, *changes, **options):
        (tmp_path / "answer.py").write_text(solution(lab, *changes), encoding="utf-8")
        return labs.grade(tmp_path / "answer.py", lab=lab, **options)

    return grade


@pytest.fixture
def toy_lab(tmp_path):
    """A plugin file that offers a quick lab, `twice`, which needs no compiled code."""
    folder = tmp_path / "plugin" / "twice"
    folder.mkdir(parents=True)
    files = {
        "handout.md": "# Double a number\n",
        "scenario.yaml": "extends: vacuum-reflex\nagent: {critic: doubler}\n",
        "starter.py": "from fourfold import Critic\nclass Doubler(Critic):\n    def twice(x): return x\n",
        "checks.py": (
            "from fourfold.labs import Mistake, check\n"
            "@check(1, seconds=0.3)\n"
            "def zero(work):\n"
            "    assert work.answer.twice(0) == 0, 'Zero must stay zero.'\n"
            "@check(2, seconds=0.3)\n"
            "def three(work):\n"
            "    if work.answer.twice(3) != 6:\n"
            "        raise Mistake('Three is not doubled.', credit=0.25)\n"
            "@check(1, seconds=0.3)\n"
            "def seeded(work):\n"
            "    work.answer.twice(-1)\n"
            "    return f'seed {work.seed}'\n"
        ),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    plugin = folder.parent / "course.py"
    plugin.write_text(
        "from pathlib import Path\nfrom fourfold import hook\n\n"
        "@hook\ndef fourfold_labs():\n    return [Path(__file__).parent / 'twice']\n",
        encoding="utf-8",
    )
    return plugin
