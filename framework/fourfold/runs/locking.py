"""One process to a folder. The system releases the lock of a process that dies, so it is never stale."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fourfold.support.errors import InputError
from fourfold.support.files import unwritable

LOCK = ".lock"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold a folder, which is made if need be, or refuse at once."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / LOCK, timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        remedy = "Wait for it to finish, or stop it."
        raise InputError("another process is working in this folder", remedy, file=folder) from None
    except OSError as error:
        raise unwritable(folder, error) from None
    try:
        yield
    finally:
        lock.release()


def is_free(path: Path) -> bool:
    """Whether a path is new, or a folder with no more than the lock and drafts that a kill left there."""
    if not path.is_dir():
        return not path.exists()
    return all(file.name == LOCK or file.match(".*.part") for file in path.iterdir())
