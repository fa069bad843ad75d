"""What sweeps and the loop cost: python tests/benchmarks/bench_experiments.py [overhead|memory|speedup]...

The speed-up is in wall time, so it needs two idle cores.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from numba.core import event

import fourfold as ff
from fourfold.experiments import sweep
from fourfold.loop import loop

TOY = Path(__file__).parents[1] / "framework" / "toy"
TINY_GAME = {"experience.episodes": 2, "measures.vs_material": None, "measures.vs_random.games": 2}


def overhead(folder):
    """A sweep's time for each trial, beyond that of training a run that is already wired."""
    trials, moments = 300, []
    scenario = ff.Scenario.load("checkers-lms", set=TINY_GAME)
    ff.run(scenario, threads=1)
    with event.install_recorder("numba:compiler_lock") as compiler:
        sweep(
            scenario, seeds=trials, jobs=1, out=folder, watch=lambda *_: moments.append(time.perf_counter())
        )
    runs = [ff.Run(scenario.replace(seed=seed), threads=1) for seed in range(trials)]
    bare = seconds(lambda: [run.train() for run in runs], time.perf_counter) / trials
    each = (moments[-1] - moments[0]) / trials
    print(f"a trial: {each * 1e3:.1f} ms, of which {(each - bare) * 1e3:.1f} ms is overhead")
    print(f"kernels compiled or loaded during {trials} trials: {len(compiler.buffer)}")

    line = ff.Scenario.load(
        f"{TOY}.yaml", plugins=[f"{TOY}.py"], set={"experience": {"passes": 400, "batch": 1}}
    )
    times = {"bare": [], "run": [], "folder": []}
    for turn in range(5):
        a, b, marks = ff.Run(line), ff.Run(line), []
        times["bare"].append(
            seconds(lambda a=a: all(loop(a.agent, a.hypothesis, a.experience, a.clock, a.lesson)))
        )
        times["run"].append(seconds(b.train))
        ff.run(
            line, out=folder / f"run-{turn}", watch=lambda _, marks=marks: marks.append(time.process_time())
        )
        times["folder"].append(marks[-1] - marks[0])
    bare, run, recorded = (min(found) / a.clock.cycles * 1e6 for found in times.values())
    print(f"a cycle: {bare:.1f} µs in the bare loop, {run:.1f} in a run, {recorded:.1f} with a run folder")


def memory(folder):
    """The resident memory of the sweep's process and of its largest worker."""

    def watch(done, total):
        if done in (100, 400, 700, 1000):
            me = psutil.Process()
            worker = max((child.memory_info().rss for child in me.children()), default=0)
            print(
                f"  after {done:>4} trials: {me.memory_info().rss / 1e6:.0f} MB, worker {worker / 1e6:.0f} MB"
            )

    for jobs in (1, 2):
        print(f"memory with --jobs {jobs}")
        sweep("checkers-lms", set=TINY_GAME, seeds=1000, jobs=jobs, out=folder / str(jobs), watch=watch)


def speedup(folder, seeds=40):
    """The whole command, from start-up to report."""
    wall = {}
    for jobs in (1, 2):
        command = ["sweep", "checkers-lms", "--seeds", seeds, "--jobs", jobs, "--out", folder / str(jobs)]
        before, started = os.times(), time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "fourfold", *map(str, command)], check=True, capture_output=True
        )
        wall[jobs], cpu = time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4])
        print(f"{seeds} trials with --jobs {jobs}: {wall[jobs]:.1f} s ({cpu:.1f} s of CPU)")
    same = len({(folder / str(jobs) / "results.csv").read_bytes() for jobs in wall}) == 1
    print(f"two processes are {wall[1] / wall[2]:.2f} times as fast; the results are the same: {same}")


def seconds(work, clock=time.process_time):
    started = clock()
    work()
    return clock() - started


if __name__ == "__main__":
    for name in sys.argv[1:] or ("overhead", "memory", "speedup"):
        with tempfile.TemporaryDirectory() as scratch:
            {"overhead": overhead, "memory": memory, "speedup": speedup}[name](Path(scratch))
