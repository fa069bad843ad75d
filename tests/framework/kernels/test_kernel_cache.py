"""The cache of compiled kernels is never stale, and heals itself."""

import importlib
import subprocess
import sys

import pytest

FILES = {
    "cachedpkg/__init__.py": "from cachedpkg.deep.steps import step\n",
    "cachedpkg/unrelated.py": "X = 1\n",
    "cachedpkg/sizes.py": "SIZE = 10\n",
    "cachedpkg/deep/__init__.py": "",
    "cachedpkg/deep/steps.py": (
        "from fourfold import helper\nfrom ..sizes import SIZE\n@helper\ndef step(x): return x + SIZE\n"
    ),
    "cachedbeside.py": "SCALE = 2\n",
    "cachedloose.py": (
        "import cachedbeside\nfrom cachedpkg import step\nfrom fourfold.kernels import kernel\n"
        "@kernel()\ndef total(x): return step(x) * cachedbeside.SCALE\n"
    ),
}


@pytest.fixture
def call(tmp_path, monkeypatch):
    """Imports the kernel afresh, and gives its answer and whether it came from the cache."""
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path / "cache"))

    def call():
        total = importlib.import_module("cachedloose").total
        answer = total(1)
        for name in [name for name in sys.modules if name.startswith("cached")]:
            del sys.modules[name]
        return answer, bool(total.stats.cache_hits)

    assert call() == (22, False)
    return call


def test_only_a_file_that_feeds_a_kernel_compiles_it_again(call, tmp_path):
    (tmp_path / "cachedpkg/unrelated.py").write_text("X = 2\n")
    assert call() == (22, True)
    (tmp_path / "cachedpkg/sizes.py").write_text("SIZE = 20\n")
    assert call() == (42, False)
    (tmp_path / "cachedbeside.py").write_text("SCALE = 3\n")
    assert [call(), call()] == [(63, False), (63, True)]


def test_a_damaged_cache_is_made_again(call, tmp_path):
    def flipped(content):
        middle = len(content) // 2
        return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]

    for pattern in ("*.nbi", "*.nbc"):
        for damage in (lambda content: b"", lambda content: content[:100], flipped):
            [file] = tmp_path.rglob(pattern)
            file.write_bytes(damage(file.read_bytes()))
            assert [call(), call()] == [(22, False), (22, True)]


def test_old_code_under_a_new_index_is_not_run(call, tmp_path):
    [file] = tmp_path.rglob("*.nbc")
    old = file.read_bytes()
    (tmp_path / "cachedbeside.py").write_text("SCALE = 3\n")
    call()
    file.write_bytes(old)  # as if the process was stopped between writing the two
    assert call() == (33, False)


def test_a_helper_is_marked_without_numba_and_compiled_later():
    program = (
        "import sys, fourfold\n"
        "double = fourfold.helper(lambda x: 2 * x)\n"
        "assert 'numba' not in sys.modules\n"
        "import fourfold.kernels, numba\n"
        "assert numba.njit(lambda x: double(x))(4) == 8\n"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


LINKED = """
import sys
import numpy as np
from fourfold.kernels import kernel

@kernel()
def total(word, x):
    return {word: 1.0}[word] + np.dot(x, x) + 0 * np.random.random()

print(total("a", np.ones(2)), len(total.stats.cache_hits), "numba.np.arraymath" in sys.modules)
"""


@pytest.mark.slow
def test_a_cached_kernel_runs_without_numbas_compiler(tmp_path):
    (script := tmp_path / "linked.py").write_text(LINKED)
    printed = [subprocess.check_output([sys.executable, script], text=True).split() for _ in range(2)]
    assert printed == [["3.0", "0", "True"], ["3.0", "1", "False"]]
