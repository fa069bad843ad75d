"""Running trials on a Dask cluster. Workers get copies of the plugins and the data, so no disk is shared."""

import hashlib
import itertools
import logging
import shutil
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from fourfold.display.terminal import remark
from fourfold.experiments.job import Files, Job, run_trial
from fourfold.experiments.local import DIED, Outcomes
from fourfold.runs.inputs import files_in
from fourfold.support.errors import InputError, RunError, require

distributed: Any = require("distributed", extra="dask")

CONNECT_SECONDS = 10
QUEUED_PER_THREAD = 4
LEAST_QUEUED = 64  # workers may join later


class Inputs(distributed.WorkerPlugin):  # type: ignore[misc]
    """A sweep's files. Dask hands them to every worker, also to one that joins or restarts later."""

    def __init__(self, paths: set[str]) -> None:
        self.name = f"fourfold-{uuid.uuid4().hex}"
        self.places = {path: _place(Path(path)) for path in paths}
        self.contents = {_place(file): file.read_bytes() for path in paths for file in files_in(Path(path))}

    def setup(self, worker: Any) -> None:
        self.root = Path(worker.local_directory, self.name).resolve()
        for place, content in self.contents.items():
            (self.root / place).parent.mkdir(parents=True, exist_ok=True)
            (self.root / place).write_bytes(content)
        self.moved = {path: (self.root / place).as_posix() for path, place in self.places.items()}
        self.contents = {}

    def teardown(self, worker: Any) -> None:
        shutil.rmtree(self.root, ignore_errors=True)


def _place(path: Path) -> str:
    """Where a worker keeps its copy of a file. Files that were side by side stay so."""
    drive = hashlib.sha256(path.anchor.encode()).hexdigest()[:4]
    return f"{drive}/{path.relative_to(path.anchor).as_posix()}"


def _run_with_inputs(job: Job, inputs: str) -> Files:
    return run_trial(job, distributed.get_worker().plugins[inputs].moved)


@contextmanager
def connected(address: str) -> Iterator[Any]:
    """A client of the scheduler at this address."""
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        remedy = "Give the address that `dask scheduler` printed, such as tcp://HOST:8786."
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}", remedy) from error
    log = logging.getLogger("distributed.client")  # it prints tracebacks as it loses a scheduler
    was_disabled, log.disabled = log.disabled, True
    try:
        with client:
            yield client
    finally:
        log.disabled = was_disabled


def run_on_cluster(jobs: Sequence[Job], client: Any) -> Outcomes:
    """Dask runs a lost trial again elsewhere, and gives up on one that keeps killing its workers."""
    inputs = Inputs({path for job in jobs for path in job.paths})
    try:
        threads = sum(client.nthreads().values())
        if not threads:
            remark("Waiting for a worker to join the cluster.")
            client.wait_for_workers(1)
        client.register_plugin(inputs)
        yield from _outcomes(jobs, client, inputs.name, max(LEAST_QUEUED, QUEUED_PER_THREAD * threads))
    except ImportError as error:
        remedy = "Install the same Fourfold and plugins for the scheduler and every worker."
        raise InputError(f"the cluster lacks a package: {error}", remedy) from error
    except (OSError, CancelledError, RuntimeError) as error:
        cause = getattr(error, "reason", error)
        raise RunError(f"the cluster failed ({cause}). Give the same command again to go on.") from error
    finally:
        if client.status == "running":
            with suppress(OSError, ValueError, KeyError):
                client.unregister_worker_plugin(inputs.name)


def _outcomes(jobs: Sequence[Job], client: Any, inputs: str, queued: int) -> Outcomes:
    waiting, numbers = enumerate(jobs), dict[str, int]()
    futures = distributed.as_completed(loop=client.loop)

    def submit(count: int) -> None:
        for number, job in itertools.islice(waiting, count):
            future = client.submit(_run_with_inputs, job, inputs, key=f"{inputs}-{number}")
            numbers[future.key] = number
            futures.add(future)

    submit(queued)
    for future in futures:
        number = numbers.pop(future.key)
        try:
            files = future.result()
        except distributed.KilledWorker:
            files = jobs[number].failure("failed", DIED)
        future.release()
        submit(1)
        yield number, files
