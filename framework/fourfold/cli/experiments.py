"""The commands that run and compare many trials."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from fourfold.cli.parameters import AsJson, ChangeTexts, ScenarioName
from fourfold.cli.progress import trial_counter
from fourfold.display.terminal import remark, say, show
from fourfold.runs.folder import numbered_paths, to_json
from fourfold.support.errors import RunError

if TYPE_CHECKING:
    from fourfold.experiments import Comparison

MOST_PRINTED = 40  # rows of a table: the report has them all


def sweep(
    context: typer.Context,
    scenario: ScenarioName,
    seeds: Annotated[int | None, Option(min=1, metavar="N", help="How many seeds; by default 5.")] = None,
    vary: Annotated[
        list[str] | None, Option(metavar="KEY=A,B,C", help="Try each value at a dotted key. Repeatable.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="The sweep's folder; by default runs/NAME-sweep.")
    ] = None,
    changes: ChangeTexts = None,
    seed: Annotated[int | None, Option(min=0, metavar="N", help="The first seed.")] = None,
    folds: Annotated[int | None, Option(min=2, metavar="K", help="On data, cross-validate.")] = None,
    choose: Annotated[
        bool | None, Option("--choose/--no-choose", help="Name the best setting: on data, by validation.")
    ] = None,
    by: Annotated[
        str | None, Option(metavar="MEASURE", help="What to choose by; by default the first.")
    ] = None,
    jobs: Annotated[
        int | None, Option(min=1, max=1024, metavar="N", help="Processes; by default one for each core.")
    ] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    retry: Annotated[bool, Option("--retry", help="Run failed trials again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Run a scenario on many seeds and settings. Run again, it does only what is missing."""
    from fourfold import experiments

    with _stopping_cleanly(), trial_counter() as watch:
        found = experiments.sweep(
            scenario, out=out, seeds=seeds, vary=vary or (), set=changes or (), seed=seed, folds=folds,
            choose=choose, by=by, jobs=jobs, scheduler=scheduler, retry=retry, plugins=context.obj,
            watch=watch,
        )  # fmt: skip
    _print(found, as_json, skipped=("What differs",))
    if all(trial.status == "failed" for setting in found.settings for trial in setting.trials):
        raise RunError("every trial failed. Mend the cause, then add --retry.")


def compare(
    context: typer.Context,
    runs: Annotated[list[Path], Argument(metavar="RUN...", help="Folders that `run` or `sweep` wrote.")],
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="For the report, figures and tables; by default runs/comparison."),
    ] = None,
    rounds: Annotated[
        int, Option(min=0, metavar="N", help="How many seeds of each setting meet head to head, if they can.")
    ] = 5,
    as_json: AsJson = False,
) -> None:
    """Set runs or sweeps side by side, and say which differences the evidence supports."""
    from fourfold import experiments

    out = out or next(path for path in numbered_paths("comparison") if not path.exists())
    _print(experiments.compare(*runs, out=out, rounds=rounds, plugins=context.obj), as_json)


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Treat SIGTERM as Ctrl-C, which stops the workers and keeps the trials that have ended."""
    received = signal.SIGINT

    def terminate(*_: object) -> None:
        nonlocal received
        received = signal.SIGTERM
        raise KeyboardInterrupt

    previous = signal.signal(signal.SIGTERM, terminate)
    try:
        yield
    except KeyboardInterrupt:
        remark("Stopped. To go on from here, give the same command again.")
        raise typer.Exit(128 + received) from None
    finally:
        signal.signal(signal.SIGTERM, previous)


def _print(found: "Comparison", as_json: bool, skipped: tuple[str, ...] = ()) -> None:
    from fourfold.experiments.export import displayed, summary, tables_of

    if as_json:
        say(to_json(summary(found)))
        return
    for table in map(displayed, tables_of(found)):
        if table.title not in skipped:
            more = len(table.rows) - MOST_PRINTED
            note = f"The report has {more:,} more rows. {table.note}" if more > 0 else table.note
            show(replace(table, rows=table.rows[:MOST_PRINTED], note=note))
            say()
    for sentence in found.conclusions():
        say(sentence)
    say(f"Report: {found.folder and found.folder / 'report.html'}")
