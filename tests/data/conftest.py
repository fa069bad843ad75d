import runpy

import pytest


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
