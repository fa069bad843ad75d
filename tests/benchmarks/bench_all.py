"""Time every shipped scenario and the commands, with peak memory. The other scripts here add the peers.

Run by hand, on Linux or macOS: python tests/benchmarks/bench_all.py [--cold] [--tenfold] [SCENARIO]...
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import fourfold as ff
from fourfold.plugins.registry import Registry

MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the units of ru_maxrss
IN_PYTHON = """
import sys, time, fourfold
fourfold.Run(fourfold.Scenario.load(sys.argv[1]))
started = time.perf_counter()
fourfold.run(sys.argv[1])
print(time.perf_counter() - started)
"""


def measure(*arguments, stdin="", **env):
    """Seconds, peak megabytes and output of one Python process."""
    with (
        tempfile.TemporaryDirectory() as folder,
        tempfile.TemporaryFile("w+") as out,
        tempfile.TemporaryFile("w+") as source,
    ):
        source.write(stdin)
        source.seek(0)
        how = {
            "cwd": folder,
            "env": os.environ | env,
            "stdin": source,
            "stdout": out,
            "stderr": subprocess.DEVNULL,
        }
        started = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen([sys.executable, *map(str, arguments)], **how).pid, 0)
        seconds = time.perf_counter() - started
        if status:
            sys.exit(f"failed: {arguments}")
        out.seek(0)
        return seconds, usage.ru_maxrss / MEGABYTE, out.read()


def command(*arguments, **how):
    return measure("-m", "fourfold", *arguments, **how)


def scenario_row(name, cold, tenfold):
    seconds, memory, out = command("run", name, "--json")
    cells = [
        f"`{name}`",
        f"{json.loads(out)['train_seconds']:.2f}",
        f"{float(measure('-c', IN_PYTHON, name)[2]):.1f}",
    ]
    cells += [f"{seconds:.1f}", f"{memory:.0f}"]
    if cold:
        with tempfile.TemporaryDirectory() as cache:
            cells += ["{:.1f}".format(command("run", name, NUMBA_CACHE_DIR=cache)[0])]
    if tenfold:
        limits = {
            key: value
            for key, value in ff.Scenario.load(name).experience.options().items()
            if key != "batch" and value
        }
        seconds, memory, _ = command(
            "run", name, *(f"--set=experience.{key}={10 * value}" for key, value in limits.items())
        )
        cells += [f"{seconds:.1f}", f"{memory:.0f}"]
    return cells


def command_rows(run):
    command("run", "checkers-lms", "--out", run)
    for *arguments, stdin in (
        ("--help", ""),
        ("list", ""),
        ("schema", ""),
        ("validate", "checkers-lms", ""),
        ("explain", "checkers-lms", ""),
        ("evaluate", run, ""),
        ("resume", run, ""),
        ("predict", run, "B:W21-32:B1-12\n" * 1000),
        ("play", run, "11-15\n"),
        ("check", "checkers", ""),
        ("sweep", "grid-4x3", "--seeds", "4", ""),
        ("checkers", "perft", "11", ""),
    ):
        seconds, memory, _ = command(*arguments, stdin=stdin)
        yield [
            f"`{' '.join('RUN' if part is run else part for part in arguments)}`",
            f"{seconds:.2f}",
            f"{memory:.0f}",
        ]


def table(columns, rows):
    print(f"\n| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}")
    for cells in rows:
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--cold", action="store_true", help="also with an empty cache of kernels")
    parser.add_argument("--tenfold", action="store_true", help="also with ten times the experience")
    asked = parser.parse_args()
    names = asked.scenarios or sorted(
        offer.name for offer in Registry().scenarios if not offer.name.startswith("study-")
    )
    columns = [
        "Scenario",
        "Training, s",
        "Python, s",
        "Command, s",
        "MB",
        *["Cold, s"] * asked.cold,
        *["Tenfold, s", "MB"] * asked.tenfold,
    ]
    table(columns, (scenario_row(name, asked.cold, asked.tenfold) for name in names))
    if not asked.scenarios:
        with tempfile.TemporaryDirectory() as folder:
            table(["Command", "s", "MB"], command_rows(Path(folder, "run")))
