"""One process to a folder. The system releases the lock of a process that dies, so it is never stale."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fourfold.errors import InputError, RunError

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


def make_folder(path: Path) -> None:
    """Make a folder within one that is held."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RunError(f"cannot make {path}: {error.strerror}. Free some disk space.") from error


def unwritable(folder: Path, error: OSError) -> InputError:
    """The refusal of a folder that cannot be made or written."""
    return InputError(f"cannot write in this folder: {error.strerror}", "Choose another.", file=folder)


def is_free(path: Path) -> bool:
    """Whether a path is new, or a folder with no more than the lock and drafts that a kill left there."""
    if not path.is_dir():
        return not path.exists()
    return all(file.name == LOCK or file.match(".*.part") for file in path.iterdir())
