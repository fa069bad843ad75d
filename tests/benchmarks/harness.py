"""What the benchmarks share: timing a call or a process, and the record of a race with a peer."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

LEFT, RIGHT = "---", "--:"  # how a column is aligned
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the units of ru_maxrss

# A Python that has py-draughts, which is under the GPL, and Stable-Baselines3. Beside scikit-learn, the
# latter's torch would be imported with every estimator.
PEERS_PYTHON = os.environ.get("PEERS_PYTHON") and str(Path(os.environ["PEERS_PYTHON"]).absolute())

# A child inherits its parent's peak memory, so a small process in between starts the one that is measured.
STOPWATCH = """
import os, subprocess, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[2:]).pid, 0)
with open(sys.argv[1], "w") as file:
    print(time.perf_counter() - started, usage.ru_maxrss, file=file)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Race(NamedTuple):
    """The same work, done by Fourfold and by a peer in the same run."""

    work: str
    peer: str
    ours: float  # seconds
    theirs: float  # seconds for as much work
    outcome: str = ""  # what each achieved, ours first: "99.1% and 99.0% right"


class Usage(NamedTuple):
    """What one process took, and what it printed."""

    seconds: float
    megabytes: float
    output: str


def timed(work, repeats=3):
    """The least seconds that a call takes, and what it returns."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return min(times), result


def python(*arguments, stdin="", executable=sys.executable, **environment):
    """Run a new Python process in an empty folder."""
    with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile("r") as figures:
        done = subprocess.run(
            [sys.executable, "-S", "-c", STOPWATCH, figures.name, executable, *map(str, arguments)],
            cwd=folder,
            env=os.environ | environment,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode:
            raise RuntimeError(f"{arguments} failed: {done.stderr[-500:]}")
        seconds, peak = map(float, figures.read().split())
        return Usage(seconds, peak / MEGABYTE, done.stdout)


def fourfold(*arguments, **how):
    """Run a command."""
    return python("-m", "fourfold", *arguments, **how)


def cold(*arguments, **how):
    """Run a command with an empty cache of kernels."""
    with tempfile.TemporaryDirectory() as cache:
        return fourfold(*arguments, NUMBA_CACHE_DIR=cache, **how)


def in_python(call, after):
    """The seconds that a call takes, in a process that has already done `after`."""
    lines = ["import time, fourfold, fourfold.experiments, fourfold.labs", after]
    lines += ["started = time.perf_counter()", call, "print(time.perf_counter() - started)"]
    return float(python("-c", "\n".join(lines)).output.split()[-1])


def has_peer(name):
    """Whether PEERS_PYTHON is set. If not, say what is left out."""
    if not PEERS_PYTHON:
        print(f"{name} is left out: set PEERS_PYTHON to a Python that has it", file=sys.stderr)
    return bool(PEERS_PYTHON)


def figure(number):
    """A number to about two figures: no more would repeat."""
    return f"{number:,.0f}" if number >= 10 else f"{number:.1f}" if number >= 1 else f"{number:.2g}"
