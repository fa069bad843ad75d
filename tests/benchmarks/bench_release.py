"""This checkout beside another, such as the last release: set OTHER_PYTHON to a Python that has it.

The two take turns, and each figure is the least CPU time of several, so a busy machine matters little.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path

from harness import LEFT, RIGHT, figure, python

COLUMNS = {"Work": LEFT, "This": RIGHT, "Other": RIGHT, "Ratio": RIGHT, "Same weights": LEFT}
REPEATS = 15
TRAINING = {  # scenarios, with their experience cut to a fraction of a second
    "grid-4x3": {},
    "grid-fast": {},
    "frozen-lake": {"steps": 10_000},
    "taxi": {"steps": 5000},
    "cart-pole": {"steps": 5000},
    "spam": {},
    "steering": {"episodes": 5000},
    "checkers-lms": {"episodes": 1000},
    "checkers-mlp": {"episodes": 256},
}
COMMANDS = ("--help", "list", "validate grid-4x3", "run grid-4x3", "predict RUN")


def rows(wanted):
    if not os.environ.get("OTHER_PYTHON"):
        print("The comparison is left out: set OTHER_PYTHON to another checkout's Python", file=sys.stderr)
        return
    pythons = sys.executable, str(Path(os.environ["OTHER_PYTHON"]).absolute())
    yield from training_rows(filter(wanted, TRAINING), pythons)
    yield from command_rows(list(filter(wanted, COMMANDS)), pythons)


def training_rows(names, pythons):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen([pythons[0], __file__], **pipes) as ours,
        subprocess.Popen([pythons[1], __file__], **pipes) as theirs,
    ):
        for name in names:
            turns = [(ask(ours, name), ask(theirs, name)) for _ in range(REPEATS)]
            (this, weights), (other, other_weights) = map(min, zip(*turns, strict=True))
            yield row(f"training `{name}`", this, other, "yes" if weights == other_weights else "no")


def ask(trainer, name):
    """Have a process that runs this file train a scenario: its seconds, and its weights' checksum."""
    print(name, file=trainer.stdin, flush=True)
    seconds, checksum = trainer.stdout.readline().split()
    return float(seconds), checksum


def train(name):
    import fourfold as ff

    changes = {f"experience.{limit}": value for limit, value in TRAINING[name].items()}
    run = ff.Run(ff.Scenario.load(name, set=changes).replace(measures={}), threads=1)
    started = time.process_time()
    run.train()
    return time.process_time() - started, zlib.crc32(run.hypothesis.parameters())


def command_rows(commands, pythons):
    with tempfile.TemporaryDirectory() as folder:
        runs = {one: Path(folder, str(number)) for number, one in enumerate(pythons)}
        for executable, run in runs.items() if commands else ():
            python("-m", "fourfold", "run", "grid-4x3", "--out", run, executable=executable)
        for command in commands:
            turns = [[command_seconds(command, one, runs[one]) for one in pythons] for _ in range(REPEATS)]
            yield row(f"`fourfold {command}`", *map(min, zip(*turns, strict=True)))


def command_seconds(command, executable, run):
    words = [run if word == "RUN" else word for word in command.split()]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    python("-m", "fourfold", *words, executable=executable, stdin="1 1\n")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def row(work, this, other, same_weights=""):
    return [work, figure(this), figure(other), f"{this / other:.2f}", same_weights]


if __name__ == "__main__":
    for line in sys.stdin:
        print(*train(line.strip()), flush=True)
