"""The commands that train an agent, or put a trained one to work."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from fourfold.cli.parameters import AsJson, ChangeTexts, RunPath, ScenarioName, Seed, Threads
from fourfold.cli.progress import progress_bar
from fourfold.display.exhibits import Picture, Table
from fourfold.display.spreadsheets import to_csv
from fourfold.display.terminal import remark, say, show
from fourfold.display.text import counted
from fourfold.model.measure import score_table
from fourfold.runs import api
from fourfold.runs.folder import RunFolder, open_agent, to_json
from fourfold.runs.learned_agent import LearnedAgent
from fourfold.runs.run import Run, Watcher
from fourfold.scenario.scenario import FORMAT, Scenario
from fourfold.support import ownership
from fourfold.support.errors import InputError
from fourfold.support.files import Source, make_folder, write_text


def run(
    context: typer.Context,
    scenario: ScenarioName,
    seed: Seed = None,
    changes: ChangeTexts = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The run folder; by default runs/NAME.")
    ] = None,
    threads: Threads = None,
    as_json: AsJson = False,
) -> None:
    """Train an agent, measure it, and write a run folder."""
    loaded = Scenario.load(scenario, seed=seed, set=changes or (), plugins=context.obj)
    if loaded.source and loaded.source.entry("sweep"):
        remark(f"This is one run. For all the seeds and settings: fourfold sweep {scenario}")
    out = out or RunFolder.next_path(loaded)
    with _training() as watch:
        finished = api.run(loaded, out=out, threads=threads, watch=watch)
    _print_run(finished, RunFolder(out), as_json)


def resume(
    context: typer.Context,
    run: RunPath,
    changes: ChangeTexts = None,
    threads: Threads = None,
    as_json: AsJson = False,
) -> None:
    """Finish an interrupted run, or extend one: --set experience.episodes=MORE"""
    with _training() as watch:
        finished = api.resume(run, set=changes or (), threads=threads, plugins=context.obj, watch=watch)
    _print_run(finished, RunFolder(run), as_json)


def evaluate(
    context: typer.Context,
    run: RunPath,
    changes: ChangeTexts = None,
    threads: Threads = None,
    as_json: AsJson = False,
) -> None:
    """Measure a saved agent again."""
    agent = open_agent(run, set=changes or (), plugins=context.obj, threads=threads, with_data=True)
    scores = agent.evaluate()
    if as_json:
        about = {"format": FORMAT, "scenario": agent.scenario.name, "seed": agent.scenario.seed}
        about |= {"episodes": agent.clock.episodes, "steps": agent.clock.steps}
        say(to_json(about | {"measures": {name: score.to_dict() for name, score in scores.items()}}))
    else:
        show(score_table(scores))


def predict(
    context: typer.Context,
    run: RunPath,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="By default, standard input.")] = None,
    changes: ChangeTexts = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write each row with its answer and probability here.")
    ] = None,
) -> None:
    """Print a saved agent's answer to each question, such as a row, a document or a position."""
    agent = open_agent(run, set=changes or (), plugins=context.obj)
    source, to_terminal = Source(None if file == Path("-") else file), sys.stdout.isatty()
    if csv:
        _write_answers(agent, source, csv)
        return
    for answer in agent.answers(source):
        if to_terminal:
            say(answer)
        else:
            print(f"{answer}\n", end="", flush=source.path is None)  # one write, even if unbuffered


def _write_answers(agent: LearnedAgent, source: Source, file: Path) -> None:
    if file.is_dir() or (
        source.path and source.path.exists() and file.exists() and file.samefile(source.path)
    ):
        cause = "this is a folder" if file.is_dir() else "this file holds the questions"
        raise InputError(cause, "Give --csv a new file.", file=file)
    ownership.check_replaceable(file, ownership.ANSWERS)
    columns = agent.answer_table(source)
    make_folder(file.parent)
    write_text(file, to_csv(list(columns), zip(*columns.values(), strict=True)))
    remark(f"Wrote {file}")


@contextmanager
def _training() -> Iterator[Watcher | None]:
    from fourfold.runs.record import Interrupted

    try:
        with progress_bar() as watch:
            yield watch
    except Interrupted as stop:
        remark(stop)
        raise typer.Exit(128 + stop.number) from None


def _print_run(run: Run, folder: RunFolder, as_json: bool) -> None:
    if as_json:
        say(folder.result.read_text(encoding="utf-8").rstrip())
        return
    clock = run.clock
    experience = f"{counted(clock.episodes, 'episode')}, {counted(clock.steps, 'step')}"
    say(f"Ran {run.scenario.name}: {experience} in {run.train_seconds:.2f} s")
    scores = [score_table(run.scores, run.before)] if run.scores else []
    headlines = (one for one in run.exhibits() if isinstance(one, Table | Picture) and one.headline)
    for exhibit in (*scores, *headlines):
        say()
        show(exhibit)
    missing = [part.kind for part in (run.agent.critic, run.agent.learning_element) if part.name == "none"]
    if len(missing) == 1:
        say(f"\nThis agent has no {missing[0]}, so it does not learn.")
    say(f"\nReport: {folder.report}")
