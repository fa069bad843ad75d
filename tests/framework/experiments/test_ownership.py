"""Fourfold replaces only files that it wrote."""

from pathlib import Path

import pytest

import fourfold as ff
from fourfold.experiments import compare, sweep

TOY = Path(__file__).parents[1] / "toy.yaml"
PLUGINS = {"plugins": [TOY.with_suffix(".py")]}
MINE = "my own notes\n"


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file() and file.name != ".lock"}


def assert_refused(folder, message, command):
    before = contents(folder)
    with pytest.raises(ff.InputError, match=message):
        command()
    assert contents(folder) == before


@pytest.mark.parametrize("start", ["", "format: 1\n"])
@pytest.mark.parametrize("beside", [(), ("checkpoint.npz",), ("curve.csv", "report.html"), ("agent.npz",)])
def test_a_folder_with_a_scenario_is_not_a_run(tmp_path, start, beside):
    (tmp_path / "scenario.yaml").write_text(f"{start}# my notes\nextends: {TOY.as_posix()}\n")
    for name in beside:
        (tmp_path / name).write_text(MINE)
    assert_refused(tmp_path, "not a run folder|damaged", lambda: ff.resume(tmp_path, **PLUGINS))


@pytest.mark.parametrize("name", ["report.html", "curve.csv", "agent.npz", "result.json", "events.jsonl"])
def test_a_file_added_to_an_unfinished_run_is_kept(tmp_path, name):
    def stop(run):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ff.run(TOY, out=tmp_path, watch=stop, **PLUGINS)
    (tmp_path / name).write_text(MINE)
    assert_refused(tmp_path, name, lambda: ff.resume(tmp_path, **PLUGINS))
    (tmp_path / name).unlink()
    assert ff.resume(tmp_path, **PLUGINS).progress == 1


@pytest.mark.parametrize("summary", ["{}", '{"format": 1, "files": []}', MINE])
def test_a_folder_with_a_summary_is_not_a_comparison_or_a_sweep(tmp_path, summary):
    ff.run(TOY, out=tmp_path / "run", **PLUGINS)
    out = tmp_path / "mine"
    out.mkdir()
    for name in ("summary.json", "report.html"):
        (out / name).write_text(summary)
    assert_refused(out, "not a new or empty", lambda: compare(tmp_path / "run", out=out, **PLUGINS))
    (out / "sweep.json").write_text(summary)
    assert_refused(out, "neither a sweep", lambda: sweep(TOY, out=out, jobs=1, **PLUGINS))


def test_a_file_added_to_a_sweep_is_kept(tmp_path):
    def again():
        return sweep(TOY, out=tmp_path, seeds=2, jobs=1, **PLUGINS)

    again()
    for name in ("results.csv", "test.csv", "best.yaml"):
        (tmp_path / name).write_text(MINE)
        assert_refused(tmp_path, name, again)
        (tmp_path / name).unlink()
    (tmp_path / "figures/mine.svg").write_text(MINE)
    again()
    assert (tmp_path / "figures/mine.svg").read_text() == MINE
    (tmp_path / "report.html").write_text(MINE)
    assert_refused(tmp_path, "report.html", again)


def test_a_file_added_to_a_comparison_is_kept(tmp_path):
    runs, out = [tmp_path / "a", tmp_path / "b"], tmp_path / "out"
    for seed, run in enumerate(runs):
        ff.run(TOY, seed=seed, out=run, **PLUGINS)
    compare(*runs, out=out, **PLUGINS)
    tables = set(out.glob("tables/*"))
    compare(runs[0], out=out, **PLUGINS)
    min(tables - set(out.glob("tables/*"))).write_text(MINE)
    assert_refused(out, "did not write it", lambda: compare(*runs, out=out, **PLUGINS))
