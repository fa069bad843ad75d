"""The course notebook runs from top to bottom, and shows its results inline."""

import json
from pathlib import Path

import pytest

NOTEBOOK = Path(__file__).parents[2] / "docs" / "course.ipynb"


def test_the_notebook_is_kept_without_outputs():
    cells = json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]
    assert cells and not any(cell.get("outputs") for cell in cells)


@pytest.mark.slow
def test_the_notebook_runs_explains_steps_and_grades(tmp_path, monkeypatch):
    nbclient, nbformat, _ = (pytest.importorskip(name) for name in ("nbclient", "nbformat", "ipykernel"))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    nbclient.NotebookClient(notebook, timeout=600, resources={"metadata": {"path": str(tmp_path)}}).execute()

    def shown(call, form):
        cells = [cell for cell in notebook.cells if cell.cell_type == "code" and call in cell.source]
        return [out.data[form] for cell in cells for out in cell.outputs if form in out.get("data", {})]

    assert len(shown("plot(", "image/png")) == 4
    assert len(set(shown("stepper.step()", "text/html"))) == 4
    assert "image/svg+xml" in shown('explain("checkers-lms"', "text/html")[0]
    assert "Write the LMS rule" in shown("labs.start", "text/markdown")[0]
    assert "The bias is missing" in shown("labs.grade", "text/html")[0]
