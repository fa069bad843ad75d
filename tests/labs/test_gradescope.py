"""The shipped run_autograder writes results, and does not fail when marks are lost."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from fourfold import labs

SCRIPTS = Path(__file__).parents[2] / "docs" / "gradescope"


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Gradescope runs Linux")
def test_lost_marks_are_no_crash(tmp_path):
    labs.start("lms", tmp_path / "submission")
    (tmp_path / "source").mkdir()
    (tmp_path / "source" / "venv").symlink_to(sys.prefix)
    environment = os.environ | {"AUTOGRADER": str(tmp_path)}
    subprocess.run(["bash", SCRIPTS / "run_autograder"], env=environment, check=True)
    results = json.loads((tmp_path / "results" / "results.json").read_text(encoding="utf-8"))
    assert results["score"] == 0 and len(results["tests"]) == 4
