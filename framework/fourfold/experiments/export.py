"""A comparison's files: its report, figures as SVG and PDF, and tables as CSV and LaTeX."""

import math
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from fourfold.display.definitions import glossary
from fourfold.display.exhibits import Picture, Table
from fourfold.display.pages import render_page
from fourfold.display.plots import Plot, render_plot
from fourfold.display.spreadsheets import to_csv
from fourfold.display.terminal import printable
from fourfold.display.text import row_texts
from fourfold.experiments.charts import difference_plots, mean_curve_plots, score_plots
from fourfold.experiments.comparison import Comparison
from fourfold.experiments.plan import is_validating
from fourfold.experiments.results import Setting
from fourfold.plugins.registry import Registry
from fourfold.runs.folder import file_name, read_json, to_json
from fourfold.scenario.scenario import FORMAT
from fourfold.support.files import make_folder, write_bytes, write_text
from fourfold.support.ownership import JSON, PAGE, check_replaceable

SUMMARY = "summary.json"
LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\n": " "}
LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
LATEX |= {mark: f"\\{mark}" for mark in "&%$#_{}"}


def tables_of(comparison: Comparison) -> list[Table]:
    """The tables that have any rows."""
    tables = [comparison.option_table(), comparison.score_table(), comparison.difference_table()]
    tables += [exhibit for exhibit in comparison.exhibits if isinstance(exhibit, Table)]
    return [table for table in (*tables, comparison.trouble_table()) if table.rows]


def displayed(table: Table) -> Table:
    """The table as people read it, with a dash for each figure that could not be worked out."""
    return replace(table, rows=[["-" if _is_nan(value) else value for value in row] for row in table.rows])


def _is_nan(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


def summary(comparison: Comparison) -> dict[str, object]:
    """The conclusions and the tables, as summary.json holds them."""
    tables = {
        _stem(table).replace("-", "_"): [dict(zip(table.columns, row, strict=True)) for row in table.rows]
        for table in tables_of(comparison)
    }
    best = comparison.best and comparison.best.label
    return {
        "format": FORMAT,
        "name": comparison.name,
        "best": best,
        "conclusions": comparison.conclusions(),
        **tables,
    }


def write_report(comparison: Comparison, registry: Registry) -> None:
    """Write report.html and summary.json, and each figure and table by itself."""
    folder = comparison.folder
    assert folder is not None
    tables, files, plots = tables_of(comparison), dict[str, bytes](), []
    own = [*score_plots(comparison), *difference_plots(comparison), *mean_curve_plots(comparison)]
    for number, plot in enumerate([*own, *comparison.exhibits]):
        if isinstance(plot, Plot):
            name = f"figures/{_stem(plot)}"
            name += f"-{number}" if f"{name}.svg" in files else ""
            files |= {f"{name}.{kind}": render_plot(plot, kind) for kind in ("svg", "pdf")}
            plots.append((plot, files[f"{name}.svg"]))
    pictures = [exhibit for exhibit in comparison.exhibits if isinstance(exhibit, Picture)]
    for table in tables:
        files[f"tables/{_stem(table)}.csv"] = to_csv(table.columns, table.rows).encode()
        files[f"tables/{_stem(table)}.tex"] = to_latex(table).encode()
    _make_way(folder, files)
    write_text(folder / SUMMARY, to_json(summary(comparison) | {"files": list(files)}) + "\n")
    for name, content in files.items():
        make_folder((folder / name).parent)
        write_bytes(folder / name, content)
    page = render_page(
        "comparison.html",
        comparison=comparison,
        plots=plots,
        pictures=pictures,
        tables=map(displayed, tables),
        glossary=glossary((setting.options for setting in comparison.settings), registry),
        files=list(files),
    )
    write_text(folder / "report.html", page)


def _make_way(folder: Path, files: dict[str, bytes]) -> None:
    """Refuse to replace a user's file. Remove an earlier report's, which would pass for this one's."""
    check_replaceable(folder / SUMMARY, JSON)
    check_replaceable(folder / "report.html", PAGE)
    earlier = set[str]()
    with suppress(ValueError, OSError, TypeError):
        earlier = set(read_json(folder / SUMMARY, "files")["files"])
    for name in files.keys() - earlier:
        if (folder / name).is_file() and (folder / name).read_bytes() != files[name]:
            check_replaceable(folder / name)
    for file in [*folder.glob("figures/*"), *folder.glob("tables/*")]:
        if file.relative_to(folder).as_posix() in earlier - files.keys():
            with suppress(OSError):
                file.unlink()


def _stem(exhibit: Plot | Table) -> str:
    return file_name(exhibit.title.lower())


def results_csv(settings: list[Setting], folder: Path) -> str:
    """A row for each trial. It holds no timings, so a sweep gives the same bytes wherever it runs."""
    rows = []
    for setting in settings:
        split = "validation" if is_validating(setting.options) else "test"
        for trial in setting.trials:
            row: dict[str, object] = {"seed": trial.seed, "status": trial.status, **setting.values}
            row |= {} if trial.fold is None else {"fold": trial.fold}
            row |= {name: score.value for name, score in trial.scores.items()}
            row |= {"measured_on": split} if "task.validation" in setting.options else {}
            row |= {"episodes": trial.episodes, "steps": trial.steps, "message": trial.error}
            rows.append(row | {"run": trial.folder.relative_to(folder).as_posix()})
    first = ["seed", "status", *(key for setting in settings for key in setting.values)]
    measures = [key.split(".")[1] for one in settings for key in one.options if key.startswith("measures.")]
    columns = list(dict.fromkeys([*first, *measures, *(key for row in rows for key in row)]))
    return to_csv(columns, ([row.get(column, "") for column in columns] for row in rows))


def to_latex(table: Table) -> str:
    """A tabular environment that needs no package."""

    def cell(value: object, text: str) -> str:
        if not isinstance(value, int | float):
            return printable(value).translate(str.maketrans(LATEX))
        number = re.sub(r"e([-+]\d+)", lambda power: rf"\times 10^{{{int(power[1])}}}", text)
        return f"${number.replace(',', '{,}')}$" if math.isfinite(value) else "--"

    head, *body = (
        " & ".join(map(cell, row, row_texts(row))) + r" \\" for row in (table.columns, *table.rows)
    )
    alignment = "".join("r" if isinstance(value, int | float) else "l" for value in table.rows[0])
    lines = [rf"\begin{{tabular}}{{{alignment}}}", r"\hline", head, r"\hline", *body, r"\hline"]
    return "\n".join(lines) + "\n\\end{tabular}\n"
