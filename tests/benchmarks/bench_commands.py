"""Every command but `serve`, which has a table of its own."""

import shutil
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from harness import LEFT, RIGHT, cold, figure, fourfold, in_python

import fourfold_labs
from fourfold import Scenario
from fourfold_data import fetch

COLUMNS = {"Command": LEFT} | dict.fromkeys(("Python", "Seconds", "MB", "Cold", "10×", "10× MB"), RIGHT)
SOLUTION = Path(__file__).parents[1] / "labs" / "solutions" / "lms.py"
LOOP = """
def _spin(self, *arguments):
    while True:
        pass

_answer = next(thing for name, thing in globals().items() if name.startswith("My"))
for _name in ("learn", "assess", "describe", "propose", "program"):
    setattr(_answer, _name, _spin)
"""


class Command(NamedTuple):
    label: str
    arguments: Callable  # of a size, 1 or 10
    grows: bool = False
    python: str = ""  # the same work as a call
    stdin: str = ""


def rows(wanted):
    with tempfile.TemporaryDirectory() as folder:
        yield from (row(command) for command in commands(Path(folder)) if wanted(command.label))


def row(command):
    warm = fourfold(*command.arguments(1), stdin=command.stdin)
    cells = [figure(in_python(command.python, after=command.python)) if command.python else ""]
    cells += map(figure, (*warm[:2], cold(*command.arguments(1), stdin=command.stdin).seconds))
    if command.grows:
        cells += map(figure, fourfold(*command.arguments(10), stdin=command.stdin * 10)[:2])
    return [command.label, *cells, *[""] * (len(COLUMNS) - 1 - len(cells))]


def plain(text, python=""):
    return Command(f"`{text}`", lambda size: text.split(), python=python)


def running(name):
    limits = {
        key: at for key, at in Scenario.load(name).experience.options().items() if at and key != "batch"
    }
    return Command(
        f"`run {name}`",
        lambda size: ["run", name, *(f"--set=experience.{key}={size * at}" for key, at in limits.items())],
        True,
        f"fourfold.run({name!r})",
    )


def commands(folder):
    game, spam, sweep = (str(folder / name) for name in ("game", "spam", "sweep"))
    fourfold("run", "checkers-lms", "--out", game)
    fourfold("run", "spam", "--out", spam)
    fourfold("sweep", "grid-4x3", "--vary", "agent.critic=q-learning,sarsa", "--out", sweep)

    def repeated(name, content, size):
        (path := folder / f"{size}-{name}").write_bytes(content * size)
        return path

    def predict(label, run, content):
        path = repeated(Path(run).name, content, 1)
        call = f"import pathlib; fourfold.open_agent({run!r}).predict(pathlib.Path({str(path)!r}))"
        return Command(
            label, lambda size: ["predict", run, repeated(Path(run).name, content, size)], True, call
        )

    def extend(size):
        copy = shutil.copytree(game, Path(tempfile.mkdtemp(dir=folder), "run"))
        return ["resume", copy, "--set", f"experience.episodes={10_000 * (1 + size)}"]

    yield from map(plain, ("--help", "list", "schema", "new critic mine", "lab start lms work"))
    yield from map(running, ("checkers-lms", "grid-4x3", "spam", "classify-table", "word-senses"))
    yield plain("validate checkers-lms", "fourfold.Scenario.load('checkers-lms')")
    yield Command(
        "`explain checkers-lms --cycle 10`",
        lambda size: ["explain", "checkers-lms", "--cycle", 10 * size],
        True,
        "fourfold.explain('checkers-lms', 10).show()",
    )
    yield Command(
        "`evaluate`, checkers",
        lambda size: [
            "evaluate",
            game,
            *(f"--set=measures.vs_{name}.games={400 * size}" for name in ("random", "material")),
        ],
        True,
        f"fourfold.open_agent({game!r}).evaluate()",
    )
    yield predict("`predict`, 10,000 positions", game, b"B:W21-32:B1-12\n" * 10_000)
    messages = b"".join(line.partition(b"\t")[2] for line in fetch("sms-spam").read_bytes().splitlines(True))
    yield predict("`predict`, 5,574 messages", spam, messages)
    yield Command("`resume`, 10,000 more games", extend, True)
    yield Command("`play`, 10 hints", lambda size: ["play", game], True, stdin="hint\n" * 10)
    yield Command(
        "`sweep grid-4x3 --seeds 10`",
        lambda size: ["sweep", "grid-4x3", "--seeds", 10 * size],
        True,
        "import tempfile; fourfold.experiments.sweep('grid-4x3', seeds=10, out=tempfile.mkdtemp(dir='.'))",
    )
    yield Command(
        "`compare`, two settings",
        lambda size: ["compare", sweep],
        False,
        f"fourfold.experiments.compare({sweep!r})",
    )
    yield Command(
        "`lab grade`, LMS",
        lambda size: ["lab", "grade", SOLUTION],
        False,
        f"fourfold.labs.grade({str(SOLUTION)!r})",
    )
    yield Command(
        "`lab grade --all`, 20 students",
        lambda size: ["lab", "grade", "--all", hand_in(folder, 20 * size)],
        True,
    )
    yield plain("checkers perft 11")
    games = fetch("checkers-games", "tinsley.pdn").read_bytes() + b"\n"
    yield Command(
        "`checkers replay`, 724 games",
        lambda size: ["checkers", "replay", repeated("games.pdn", games, size)],
        True,
    )
    yield from (plain(f"check {plugin}") for plugin in ("checkers", "worlds", "data", "language"))
    yield plain("prepare")
    yield from (plain(f"sweep study-{name}") for name in ("critic", "label-noise", "pac"))


def hand_in(folder, students):
    """Of every 20 students, one loops for ever, one crashes, one has a syntax error and two do nothing."""
    right = SOLUTION.read_text(encoding="utf-8")
    starter = Path(fourfold_labs.__file__).with_name("lms").joinpath("starter.py").read_text(encoding="utf-8")
    wrong = [right + LOOP, f"{right}\nimport os; os._exit(1)", f"{right}\ndef (", starter, starter]
    with zipfile.ZipFile(folder / "class.zip", "w") as archive:
        for student in range(students):
            text = wrong[student % 20] if student % 20 < len(wrong) else right
            archive.writestr(f"student {student}/my_lms.py", f"{text}\n# student {student}\n")
    return folder / "class.zip"
