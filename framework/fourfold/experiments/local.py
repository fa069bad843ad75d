"""Running trials on this machine's cores, through joblib."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager

from fourfold.experiments.job import Files, Job, run_trial
from fourfold.plugins.registry import Registry

DIED = "its worker process died each time: it crashed, ran out of memory or was killed"
TRIES_ALONE = 2  # how often a trial is run again if it was under way when a worker died
WATCH_SECONDS = 1.0  # how often a worker checks that the sweep is still alive

Outcomes = Generator[tuple[int, Files], None, None]  # each job's number with its files, as they come


def run_locally(jobs: Sequence[Job], processes: int | None, registry: Registry) -> Outcomes:
    """Run the jobs, by default with a process for each core. With one process, they run in this one."""
    from joblib import cpu_count

    processes = processes or cpu_count()
    if processes == 1:
        from threadpoolctl import threadpool_limits

        with threadpool_limits(1):  # as in a worker, since BLAS rounds differently with more threads
            yield from ((number, run_trial(job, registry=registry)) for number, job in enumerate(jobs))
        return
    processes = max(2, min(processes, len(jobs)))
    waiting, under_way = iter(range(len(jobs))), set[int]()

    def handed_out() -> Iterator[int]:
        for number in waiting:
            under_way.add(number)
            yield number

    while True:
        try:
            for number, files in _in_pool(jobs, handed_out(), processes):
                under_way.remove(number)
                yield number, files
            return
        except BrokenExecutor:  # the pool does not say whose worker died, so try each suspect alone
            yield from ((number, _retry_alone(jobs, number, processes)) for number in sorted(under_way))
            under_way.clear()


def _retry_alone(jobs: Sequence[Job], number: int, processes: int) -> Files:
    for _ in range(TRIES_ALONE):
        try:
            return dict(_in_pool(jobs, [number], processes))[number]
        except BrokenExecutor:
            continue
    return jobs[number].failure("failed", DIED)


def _in_pool(jobs: Sequence[Job], numbers: Iterable[int], processes: int) -> Outcomes:
    from joblib import Parallel, delayed, parallel_config

    with parallel_config("loky", inner_max_num_threads=1, initializer=_start_worker, initargs=(os.getpid(),)):
        pool = Parallel(processes, return_as="generator_unordered", batch_size=1, max_nbytes=None)
    with _holding_ctrl_c():
        outcomes = pool(delayed(_numbered)(number, jobs[number]) for number in numbers)
    try:
        while outcome := next(outcomes, None):
            yield outcome
    finally:
        with warnings.catch_warnings(action="ignore"):  # joblib warns of trials that a stop cuts short
            outcomes.close()


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """Workers that start in here inherit the hold, so a Ctrl-C cannot reach them while they import."""
    if os.name != "posix":
        yield
        return
    from multiprocessing import resource_tracker

    from joblib.externals.loky.backend import resource_tracker as loky_tracker

    for tracker in (resource_tracker, loky_tracker):
        tracker.ensure_running()  # starting one would lift the hold
    held = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, held)


def _numbered(number: int, job: Job) -> tuple[int, Files]:
    return number, run_trial(job)


def _start_worker(sweep: int) -> None:
    """Leave Ctrl-C to the sweep's own process, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == sweep:
            time.sleep(WATCH_SECONDS)
        os._exit(1)

    if os.name == "posix":  # on Windows a launcher may stand between, and an orphan keeps its parent's id
        threading.Thread(target=watch, daemon=True).start()
