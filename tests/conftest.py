"""Fixtures for all tests."""

import io
import os
import runpy
import signal
import sys
from importlib.util import find_spec
from typing import NamedTuple

import pytest

from fourfold.cli import main


def pytest_configure():
    """A background job ignores Ctrl-C, and so would the commands that tests start and interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Call the command line in this process, from an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code, *capsys.readouterr())

    return call


@pytest.fixture
def shared(request):
    """Find real data in ../shared/data, beside the checkout, or skip the test."""

    def find(name):
        path = request.config.rootpath.parent / "shared" / "data" / name
        if not path.exists():
            pytest.skip(f"the corpus {name} is not in ../shared/data")
        return path

    return find


@pytest.fixture(scope="session")
def filled_cache(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpora")
    missing = runpy.run_path(str(request.config.rootpath / "tests" / "fill_cache.py"))["fill"](folder)
    return folder, missing


@pytest.fixture
def corpora(filled_cache, monkeypatch):
    """Shipped scenarios find their corpora in the cache, or the test is skipped."""
    folder, missing = filled_cache
    if missing:
        pytest.skip(f"{missing[0]} is not in ../shared/data")
    monkeypatch.setenv("FOURFOLD_DATA", str(folder))


def pytest_runtest_setup(item):
    if item.get_closest_marker("deep") and not all(map(find_spec, ("torch", "transformers"))):
        pytest.skip("it needs the 'deep' extra")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has every corpus and library, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report


@pytest.fixture
def numerical_gradient():
    """The gradient of `loss()`, found by nudging each of the weights in place."""

    def call(loss, weights, nudge=1e-6):
        gradient = weights.copy()
        for i, weight in enumerate(weights.copy()):
            weights[i] = weight + nudge
            above = loss()
            weights[i] = weight - nudge
            gradient[i], weights[i] = (above - loss()) / (2 * nudge), weight
        return gradient

    return call
