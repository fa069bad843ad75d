"""numba's cache on disk, made safe: a file that is stale or damaged counts as missing, and is made again."""

import hashlib
import inspect
import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import numba.cpython.hashing  # noqa: F401  (machine code that hashes text links to what this defines)
from numba.core import entrypoints
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.runtime import rtsys

from fourfold.kernels.sources import stamp

CHECKSUM_BYTES = 32


def keep_on_disk(dispatcher: Any) -> None:
    """Cache a kernel's compiled code. With no writable folder, it is compiled on every run."""
    with suppress(RuntimeError):
        cache = dispatcher._cache = _QuickCache(dispatcher.py_func)
        sources = stamp(dispatcher.py_func)
        if not Path(inspect.getfile(dispatcher.py_func)).is_file():  # numba stamps a notebook's cell itself
            sources += repr(cache._cache_file._source_stamp).encode()
        cache._cache_file = _CheckedFiles(cache.cache_path, cache._impl.filename_base, sources)


class _QuickCache(FunctionCache):  # type: ignore[misc]
    """Loads machine code with only what it links to. numba would first import the whole of its compiler."""

    def load_overload(self, signature: object, context: object) -> Any:
        rtsys.initialize(context)
        entrypoints.init_all()  # other libraries' extensions of numba
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """One kernel's index and code. Each file ends with a checksum of its content and the kernel's sources.

    numba trusts what it reads, and damaged machine code aborts the process.
    """

    def load(self, key: object) -> Any:
        saved_key, code = super().load(key) or (None, None)
        return code if saved_key == key else None  # two processes may have chosen the same file name

    def save(self, key: object, code: object) -> None:
        with suppress(OSError):  # a full disk only costs the next run some time
            super().save(key, (key, code))

    def _load_index(self) -> Any:
        return super()._load_index() if self._is_sound(self._index_path) else {}

    def _load_data(self, name: str) -> Any:
        return super()._load_data(name) if self._is_sound(self._data_path(name)) else None

    @contextmanager
    def _open_for_write(self, path: str) -> Iterator[BinaryIO]:
        content = io.BytesIO()
        yield content
        with super()._open_for_write(path) as file:
            file.write(content.getvalue() + self._checksum(content.getvalue()))

    def _is_sound(self, path: str) -> bool:
        try:
            content = Path(path).read_bytes()
        except OSError:
            return False
        return content[-CHECKSUM_BYTES:] == self._checksum(content[:-CHECKSUM_BYTES])

    def _checksum(self, content: bytes) -> bytes:
        return hashlib.sha256(self._source_stamp + content).digest()
