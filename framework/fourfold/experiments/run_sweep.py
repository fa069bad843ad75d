"""A sweep: plan the trials, run those that are missing, and report on them all."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from fourfold.display.exhibits import Exhibit, Picture
from fourfold.display.plots import Plot
from fourfold.experiments.comparison import Comparison
from fourfold.experiments.export import results_csv, write_report
from fourfold.experiments.job import NAMES, Files, Job
from fourfold.experiments.local import Outcomes, run_locally
from fourfold.experiments.plan import (
    Plan,
    PlannedTrial,
    is_validating,
    keeping_meaning,
    on_test_set,
    plan_setting,
    plan_sweep,
)
from fourfold.experiments.results import read_settings, read_trial
from fourfold.plugins.registry import Plugins
from fourfold.runs.folder import SWEEP, RunFolder, numbered_paths, read_json, to_json
from fourfold.runs.locking import is_free, locked
from fourfold.runs.run import Run
from fourfold.scenario.differences import differences, value_text
from fourfold.scenario.merge import Changes, apply_changes
from fourfold.scenario.scenario import FORMAT, Scenario, ScenarioLike
from fourfold.scenario.sweep import parse_variation, read_sweep
from fourfold.support import ownership
from fourfold.support.errors import Diverged, InputError
from fourfold.support.files import make_folder, write_bytes, write_text

Variations = Mapping[str, Any] | Iterable[str]  # dotted keys with their values, or "KEY=A,B,C" texts
Progress = Callable[[int, int], None]  # told how many trials have ended, and of how many
Runner = Callable[[Sequence[Job]], Outcomes]


def sweep(
    scenario: ScenarioLike,
    *,
    out: str | Path | None = None,
    seeds: int | None = None,
    vary: Variations = (),
    set: Changes = (),
    seed: int | None = None,
    folds: int | None = None,
    choose: bool | None = None,
    by: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    retry: bool = False,
    plugins: Plugins = (),
    watch: Progress | None = None,
) -> Comparison:
    """Run every combination in `vary` on each seed, in `out`, skipping the trials that are already there.

    The arguments add to the scenario's own `sweep` section. `retry` runs failed trials again.
    """
    varied = dict(vary) if isinstance(vary, Mapping) else _parse_variations(vary)
    given = {"seed": seed, "sweep.seeds": seeds, "sweep.choose": choose, "sweep.by": by}
    changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    changes |= {"sweep.vary": varied} if varied else {}
    changes |= {"task.folds": folds, "task.validation": None} if folds else {}
    node, registry = Scenario.read(scenario, plugins)
    base = Scenario.from_node(apply_changes(apply_changes(node, set), changes), registry)
    section, variants = read_sweep(base)
    folder = Path(out or next(numbered_paths(f"{base.name}-sweep")))
    _check_folder(folder)
    if (folder / SWEEP).is_file() and (stored := read_settings(folder, with_trials=False)):
        variants = [keeping_meaning(variant, stored[0].options) for variant in variants]
    with ExitStack() as stack:
        runner: Runner = partial(run_locally, processes=jobs, registry=base.registry)
        if scheduler:
            from fourfold.experiments.cluster import connected, run_on_cluster

            runner = partial(run_on_cluster, client=stack.enter_context(connected(scheduler)))
        plans = plan_sweep(section, variants)
        stack.enter_context(locked(folder))
        work = _SweepFolder(folder, runner, retry, watch)
        work.check_same_sweep(plans)
        found = Comparison(base.name, base.description, [], folder, choose=section.choose, by=section.by)
        try:
            work.run(plans, [])
        finally:  # an interrupted sweep has a results.csv too
            found.settings = read_settings(folder) if (folder / SWEEP).exists() else []
            write_text(folder / "results.csv", results_csv(found.settings, folder))
        _test_best(found, plans, work, section.seeds)
        if section.exhibits:
            found.exhibits = list(_exhibits(found, plans))
        write_report(found, registry)
    return found


def _parse_variations(texts: Iterable[str]) -> dict[str, Any]:
    varied: dict[str, Any] = {}
    for key, values in map(parse_variation, [texts] if isinstance(texts, str) else texts):
        if varied.setdefault(key, values) is not values:
            raise values.error("this key is varied twice", "Give all its values at once: KEY=A,B,C")
    return varied


def _check_folder(folder: Path) -> None:
    if not ownership.has_mark(folder / SWEEP, ownership.JSON) and not is_free(folder):
        remedy = "A sweep never overwrites: choose another --out."
        raise InputError("this is neither a sweep's folder nor an empty one", remedy, file=folder)
    marks = {"results.csv": ownership.TRIALS, "test.csv": ownership.TRIALS, "best.yaml": ownership.SCENARIO}
    for name, mark in marks.items():
        ownership.check_replaceable(folder / name, mark)


class _SweepFolder:
    """A sweep's folder, while it is being filled."""

    def __init__(self, folder: Path, runner: Runner, retry: bool, watch: Progress | None) -> None:
        self.folder, self.runner, self.retry, self.watch = folder, runner, retry, watch

    def check_same_sweep(self, plans: list[Plan]) -> None:
        """Refuse a folder whose earlier sweep has no setting in common with this one."""
        _check_folder(self.folder)
        if not (self.folder / SWEEP).exists():
            return
        keys = {plan.key for plan in plans}
        if any((self.folder / "trials" / key).is_dir() for key in keys):
            read_json(self.folder / SWEEP, "settings")
        elif earlier := next((one for one in read_settings(self.folder) if one.finished), None):
            changed = differences([earlier.options, plans[0].options])
            told = [f"{key} was {value_text(values[0])}" for key, values in changed.items()]
            cause = f"this folder holds another sweep, in which {', '.join(told[:3])}"
            raise InputError(cause, "Choose another --out, or keep one of its settings.", file=self.folder)

    def run(self, plans: list[Plan], chosen: list[Plan]) -> None:
        """Write the plans to sweep.json, and run the trials that are not in the folder yet."""
        records = {
            "settings": [plan.record() for plan in plans],
            "tested": [plan.record() for plan in chosen],
        }
        write_text(self.folder / SWEEP, to_json({"format": FORMAT, **records}) + "\n")
        trials = {trial.name: trial for plan in (*plans, *chosen) for trial in plan.trials}
        checked = [trial for plan in chosen for trial in plan.trials] if chosen else trials.values()
        missing = sorted(filter(self._is_missing, checked), key=lambda trial: trial.job.seed)
        self._report_progress(len(trials) - len(missing), len(trials))
        if missing:
            with closing(self.runner([trial.job for trial in missing])) as outcomes:
                for done, (number, files) in enumerate(outcomes, len(trials) - len(missing) + 1):
                    self._save(missing[number], files)
                    self._report_progress(done, len(trials))

    def _report_progress(self, done: int, total: int) -> None:
        if self.watch:
            self.watch(done, total)

    def _is_missing(self, planned: PlannedTrial) -> bool:
        try:
            trial = read_trial(self.folder / planned.name)
            if trial is not None:
                trial.curve()
        except InputError:  # it is damaged
            return True
        return trial is None or (self.retry and trial.status == "failed")

    def _save(self, planned: PlannedTrial, files: Files) -> None:
        folder = RunFolder(self.folder / planned.name)
        make_folder(folder.path)
        folder.result.unlink(missing_ok=True)  # a damaged one would hide a new failure
        scenario = planned.scenario.replace(seed=planned.job.seed).to_yaml().encode()
        for name, content in ({NAMES.scenario.name: scenario} | files).items():
            write_bytes(folder.path / name, content)


def _test_best(found: Comparison, plans: list[Plan], work: _SweepFolder, seeds: int) -> None:
    """Write best.yaml and, if validation chose that setting, measure it on the test set."""
    best_file, test_file = work.folder / "best.yaml", work.folder / "test.csv"
    for stale in (best_file, test_file):
        with suppress(OSError):
            stale.unlink()
    if (best := found.best) is None:
        return
    variant = next(plan.variant for plan, one in zip(plans, found.settings, strict=True) if one is best)
    variant = variant._replace(scenario=on_test_set(variant.scenario))
    write_text(best_file, variant.scenario.to_yaml())
    if is_validating(best.options):
        work.run(plans, [plan_setting(variant, seeds)])
        found.tested = read_settings(work.folder, "tested")[0]
        write_text(test_file, results_csv([found.tested], work.folder))


def _exhibits(found: Comparison, plans: list[Plan]) -> Iterator[Exhibit]:
    """Exhibits need the components themselves, so each setting's first seed is trained again here."""
    for setting, plan in zip(found.settings, plans, strict=True):
        if setting.trials[0].status != "failed":
            run = Run(plan.trials[0].scenario, threads=1)
            with suppress(Diverged):
                run.train()
            for exhibit in run.exhibits():
                if isinstance(exhibit, Plot | Picture):
                    yield replace(exhibit, title=": ".join(filter(None, (exhibit.title, setting.label))))
