"""The public corpora that Fourfold uses. Each file is downloaded once, checked, and kept in a cache."""

import csv
import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from fourfold import InputError, Unavailable, remark, suggest

TIMEOUT = 20  # seconds without a byte
AT_ONCE = 8  # downloads, of a corpus that has more files than this


class CorpusFile(NamedTuple):
    """One line of corpora.tsv."""

    corpus: str
    file: str
    sha256: str
    url: str

    @property
    def path(self) -> Path:
        """Its place in the cache."""
        return cache_folder() / self.corpus / self.file

    def is_cached(self) -> bool:
        """Whether the cache holds exactly the published bytes."""
        return self.path.is_file() and hashlib.sha256(self.path.read_bytes()).hexdigest() == self.sha256


@cache
def corpus_files() -> list[CorpusFile]:
    """Every file of every corpus."""
    lines = Path(__file__).with_name("corpora.tsv").read_text(encoding="utf-8").splitlines()
    return [CorpusFile(**row) for row in csv.DictReader(lines, delimiter="\t")]


def cache_folder() -> Path:
    """FOURFOLD_DATA, or else the user's cache."""
    if folder := os.environ.get("FOURFOLD_DATA"):
        return Path(folder).expanduser().resolve()
    from platformdirs import user_cache_path

    return user_cache_path("fourfold", appauthor=False)


def fetch(corpus: str, file: str | None = None) -> Path:
    """The path of one of a corpus's files, by default its first. It is downloaded if it must be."""
    files = {entry.file: entry for entry in _files_of(corpus)}
    if file is not None and file not in files:
        raise InputError(f"the corpus '{corpus}' has no file '{file}'", suggest(file, files))
    return _fetch(files[file or next(iter(files))])


def fetch_all(corpus: str) -> list[Path]:
    """The paths of all of a corpus's files."""
    files = _files_of(corpus)
    if len(missing := [entry for entry in files if not entry.is_cached()]) <= AT_ONCE:
        list(map(_fetch, missing))
    else:
        remark(f"Downloading {len(missing):,} files of {corpus}: they are not in the cache.")
        _download(missing[0])  # alone, so that a failure is known at once
        with ThreadPoolExecutor(AT_ONCE) as pool:
            list(pool.map(_download, missing[1:]))
    return [entry.path for entry in files]


def fetch_everything() -> None:
    """Fill the cache, so that every scenario runs offline."""
    for corpus in dict.fromkeys(entry.corpus for entry in corpus_files()):
        fetch_all(corpus)


def _files_of(corpus: str) -> list[CorpusFile]:
    if files := [entry for entry in corpus_files() if entry.corpus == corpus]:
        return files
    known = {entry.corpus for entry in corpus_files()}
    raise InputError(f"there is no corpus '{corpus}'", suggest(corpus, known))


def _fetch(entry: CorpusFile) -> Path:
    if not entry.is_cached():
        state = "the copy in the cache is damaged" if entry.path.exists() else "it is not in the cache"
        remark(f"Downloading {entry.corpus}/{entry.file}: {state}.")
        with _Bar() as bar:
            _download(entry, bar)
    return entry.path


def _download(entry: CorpusFile, bar: "_Bar | None" = None) -> None:
    import pooch

    pooch.get_logger().setLevel("ERROR")
    try:
        downloader = pooch.HTTPDownloader(progressbar=bar or False, timeout=TIMEOUT, chunk_size=2**16)
        pooch.retrieve(entry.url, entry.sha256, entry.file, entry.path.parent, downloader=downloader)
    except (OSError, ValueError) as error:
        cause = f"cannot download {entry.file}: {_reason(error)}"
        remedy = f"Fetch {entry.url} some other way, and save it as {entry.path}"
        raise Unavailable(cause, remedy) from error


def _reason(error: Exception) -> str:
    import requests

    if isinstance(error, requests.HTTPError):
        return str(error).partition(" for url")[0]
    if isinstance(error, requests.RequestException):
        return "there is no connection"
    if isinstance(error, OSError):
        return f"the cache cannot be written to ({error.strerror or error}); FOURFOLD_DATA can name another"
    return "what arrived does not have the published checksum"


class _Bar:
    """A progress bar on standard error, with the methods that pooch calls."""

    total = 0

    def __enter__(self) -> "_Bar":
        from rich.console import Console
        from rich.progress import BarColumn, DownloadColumn, Progress

        console = Console(stderr=True)
        self.progress = Progress(
            BarColumn(24), DownloadColumn(), console=console, transient=True, disable=not console.is_terminal
        )
        self.task = self.progress.add_task("")
        self.progress.start()
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()

    def update(self, count: int) -> None:
        self.progress.update(self.task, total=self.total or None, advance=count)

    def reset(self) -> None:
        self.progress.reset(self.task)

    def close(self) -> None:
        self.progress.stop()
