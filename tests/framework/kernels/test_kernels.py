import subprocess
import sys

CALLER = """
from fourfold.kernels import kernel
from mine.helpers import answer

@kernel()
def ask():
    return answer()
"""
ASK = "from mine.caller import ask; print(ask(), len(ask.stats.cache_hits))"


def test_a_kernel_stays_cached_until_a_helper_in_another_file_changes(tmp_path):
    def ask(answer):
        helper = f"from fourfold.kernels import helper\n@helper\ndef answer():\n    return {answer}\n"
        (package / "helpers.py").write_text(helper)
        return subprocess.check_output([sys.executable, "-B", "-c", ASK], cwd=tmp_path, text=True).split()

    (package := tmp_path / "mine").mkdir()
    (package / "__init__.py").touch()
    (package / "caller.py").write_text(CALLER)
    assert [ask(1), ask(1), ask(2)] == [["1", "0"], ["1", "1"], ["2", "0"]]
