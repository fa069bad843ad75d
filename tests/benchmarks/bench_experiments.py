"""What the loop and sweeps cost, beyond the learning itself. The speed-ups need two idle cores."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
from harness import LEFT, figure, fourfold, timed
from numba.core import event

import fourfold as ff
from fourfold.experiments import sweep

COLUMNS = {"What": LEFT, "Measured": LEFT}
TOY = Path(__file__).parents[1] / "framework" / "toy"
TINY_GAME = {"experience.episodes": 2, "measures.vs_material": None, "measures.vs_random.games": 2}


def rows(wanted):
    for part in (cycle, trial, memory, speedup):
        if wanted(part.__name__):
            with tempfile.TemporaryDirectory() as folder:
                yield part(Path(folder))


def cycle(folder):
    line = ff.Scenario.load(
        f"{TOY}.yaml", plugins=[f"{TOY}.py"], set={"experience": {"passes": 400, "batch": 1}}
    )

    def bare():
        run = ff.Run(line)
        all(ff.loop(run.agent, run.hypothesis, run.experience, run.clock, run.lesson))

    (alone, _), (measured, run) = timed(bare, 5), timed(lambda: ff.run(line), 5)
    alone, measured = (figure(seconds / run.clock.cycles * 1e6) for seconds in (alone, measured))
    return ["A cycle of one example", f"{alone} µs in the bare loop, {measured} µs in a run with its curve"]


def trial(folder, trials=300):
    scenario, moments = ff.Scenario.load("checkers-lms", set=TINY_GAME), []
    ff.run(scenario, threads=1)
    with event.install_recorder("numba:compiler_lock") as compiler:
        sweep(
            scenario, seeds=trials, jobs=1, out=folder, watch=lambda *_: moments.append(time.perf_counter())
        )
    runs = [ff.Run(scenario.replace(seed=seed), threads=1) for seed in range(trials)]
    training, _ = timed(lambda: [run.train() for run in runs], 1)
    overhead = figure((moments[-1] - moments[0] - training) / trials * 1e3)
    return [
        "A trial, beyond its training",
        f"{overhead} ms; {len(compiler.buffer)} kernels compiled or loaded in {trials} trials",
    ]


def memory(folder):
    sizes = []

    def watch(done, total):
        if done in (100, 1000):
            sizes.append(
                figure(max(child.memory_info().rss for child in psutil.Process().children()) / 2**20)
            )

    sweep("checkers-lms", set=TINY_GAME, seeds=1000, jobs=2, out=folder, watch=watch)
    return ["A worker's memory", "{} MB after 100 trials, {} MB after 1,000".format(*sizes)]


def speedup(folder):
    def seconds(seeds, jobs):
        return fourfold("sweep", "checkers-lms", "--seeds", seeds, "--jobs", jobs).seconds

    one, two = seconds(40, 1), seconds(40, 2)
    with ThreadPoolExecutor(2) as pool:  # what the machine allows
        apart = max(pool.map(seconds, (20, 20), (1, 1)))
    found = f"two processes are {one / two:.2f} times as fast as one; two separate halves, {one / apart:.2f}"
    return ["`sweep checkers-lms --seeds 40`", found]
