"""The trials that a sweep needs. Each setting is set up once here, to refuse bad input before any trial."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fourfold.components.component import Component
from fourfold.experiments.class_hash import class_hash
from fourfold.experiments.job import Job
from fourfold.experiments.results import setting_options
from fourfold.plugins.registry import FRAMEWORK
from fourfold.runs.inputs import hashes, input_hashes
from fourfold.runs.run import Run
from fourfold.scenario.build import describe
from fourfold.scenario.differences import flatten, value_text
from fourfold.scenario.scenario import Scenario
from fourfold.scenario.sweep import MOST_TRIALS, Sweep, Variant
from fourfold.support.errors import InputError, RunError

VALIDATION = 0.2  # of the training data, unless the scenario says how to validate
NO_VALIDATION = {"validation": None, "folds": None, "fold": 0}  # a task with these options has a test set
COLUMNS = ("seed", "fold", "status", "measured_on", "episodes", "steps", "run", "message")  # of results.csv


@dataclass(frozen=True)
class PlannedTrial:
    """A trial that the sweep needs."""

    name: str  # its folder, within the sweep's
    fold: int | None
    scenario: Scenario  # apart from the seed
    job: Job


@dataclass(frozen=True)
class Plan:
    """A setting and its trials."""

    variant: Variant
    key: str  # a hash of all that decides its results, apart from the seed
    options: dict[str, Any]
    trials: list[PlannedTrial]

    def record(self) -> dict[str, Any]:
        """The plan as sweep.json holds it."""
        trials = {trial.name: trial.fold for trial in self.trials}
        return {"key": self.key, "values": self.variant.values, "options": self.options, "trials": trials}


def plan_sweep(sweep: Sweep, variants: list[Variant]) -> list[Plan]:
    """A plan for each variant. Where there is a choice to make, the test set stays unseen."""
    _check_columns(variants)
    if sweep.choose and len(variants) > 1:
        variants = [variant._replace(scenario=_on_validation_set(variant.scenario)) for variant in variants]
    if sum(sweep.seeds * len(_folds(variant)) for variant in variants) > MOST_TRIALS:
        raise InputError(f"this makes over {MOST_TRIALS:,} trials", "Use fewer seeds or folds.")
    return [plan_setting(variant, sweep.seeds) for variant in variants]


def keeping_meaning(variant: Variant, stored: dict[str, Any]) -> Variant:
    """The variant as it is in a stored sweep with these options, which may predate some of today's."""
    scenario = variant.scenario.replace()
    written = flatten(scenario.source.plain() if scenario.source else describe(scenario))
    for name, part, option, earlier in _added_options(scenario):
        if stored.get(name, earlier) == earlier and name not in written:
            setattr(part, option, earlier)
    return variant._replace(scenario=scenario)


def _added_options(scenario: Scenario) -> Iterator[tuple[str, Component, str, Any]]:
    """Each option that was added after a release: its key, its component, its name and its earlier value."""
    for key, part in scenario.components():
        for option, earlier in part.earlier_defaults().items():
            yield ".".join(map(str, (*key, option))), part, option, earlier


def has_test_set(scenario: Scenario) -> bool:
    """Whether the task keeps a test set, and can measure on part of its training data instead."""
    return scenario.task.options().keys() >= NO_VALIDATION.keys()


def is_validating(options: dict[str, Any]) -> bool:
    """Whether a flattened scenario measures on part of its training data."""
    return bool(options.get("task.validation") or options.get("task.folds"))


def on_test_set(scenario: Scenario) -> Scenario:
    """The scenario that trains on all its training data, and measures on its test set."""
    return _with_task(scenario, **NO_VALIDATION) if has_test_set(scenario) else scenario


def _on_validation_set(scenario: Scenario) -> Scenario:
    options = scenario.task.options()
    if not has_test_set(scenario) or options["validation"] or options["folds"]:
        return scenario
    return _with_task(scenario, validation=VALIDATION)


def _with_task(scenario: Scenario, **options: Any) -> Scenario:
    return scenario.replace(task=scenario.task.replace(**options))


def _folds(variant: Variant) -> range | list[None]:
    count = variant.scenario.task.options()["folds"] if has_test_set(variant.scenario) else None
    return range(count) if count and "task.fold" not in variant.values else [None]


def plan_setting(variant: Variant, seeds: int) -> Plan:
    """The trials of one setting."""
    scenario, registry = variant.scenario, variant.scenario.registry
    data = _set_up(variant)
    sources = {plugin: hashes(files) for plugin, files in registry.files.items()}
    loose = {str(plugin): "".join(files.values()) for plugin, files in sources.items()}
    named = [path.resolve().as_posix() for paths in scenario.paths().values() for path in paths]
    code = [file for files in sources.values() for file in files]
    paths = (*code, *named, *(Path(file).resolve().as_posix() for file in data or ()))
    options = setting_options(describe(scenario, registry), data or {})
    for plugin, files in sources.items():
        if _is_used(plugin, scenario):
            options |= {
                f"plugin {Path(file).relative_to(plugin.parent).as_posix()}": digest[:12]
                for file, digest in files.items()
            }
    classes = _classes_from_python(scenario)
    options |= {f"class {cls.__name__}": class_hash(cls)[:12] for cls in classes}
    places = scenario.paths()  # moving a file changes nothing
    deciding = {key: value for key, value in options.items() if key not in places or data is None}
    for name, part, option, earlier in _added_options(scenario):  # so that earlier releases' trials are found
        if getattr(part, option) == earlier:
            deciding.pop(name, None)
    key = hashlib.sha256(json.dumps(deciding, sort_keys=True).encode()).hexdigest()[:12]
    trials = []
    for fold in _folds(variant):
        one = scenario if fold is None else _with_task(scenario, fold=fold)
        described = describe(one, registry)
        for seed in range(scenario.seed, scenario.seed + seeds):
            name = f"trials/{key}/seed-{seed}" + ("" if fold is None else f"-fold-{fold}")
            job = Job(described, seed, data, tuple(loose.items()), classes, paths)
            trials.append(PlannedTrial(name, fold, one, job))
    return Plan(variant, key, options, sorted(trials, key=lambda trial: trial.job.seed))


def _set_up(variant: Variant) -> dict[str, str] | None:
    """Wire a setting, which also compiles its kernels for every worker, and give its inputs' hashes."""
    for key, part in variant.scenario.components():
        if part.interactive:
            raise InputError(f"{part} asks the user, so it cannot be swept", "Use `fourfold run`.", key=key)
    try:
        run = Run(variant.scenario, threads=1)
        run.set_up_measures()
        return input_hashes(run)
    except InputError as error:
        for fault in error.each() if variant.values else ():
            fault.cause = f"with {value_text(variant.values)}, {fault.cause}"
        raise
    except RunError:  # its trials will fail, and be recorded
        return None


def _is_used(file: Path, scenario: Scenario) -> bool:
    return not {file.stem, file.name}.isdisjoint(scenario.plugins())


def _classes_from_python(scenario: Scenario) -> tuple[type, ...]:
    registry = scenario.registry
    known = {
        FRAMEWORK,
        *registry.packages,
        *(name for file in registry.files for name in (file.stem, file.name)),
    }
    classes = dict.fromkeys(type(part) for _, part in scenario.components())
    return tuple(cls for cls in classes if registry.offer_of(cls).plugin not in known)


def _check_columns(variants: list[Variant]) -> None:
    for values, scenario in variants:
        names = [*COLUMNS, *values, *scenario.measures]
        if repeated := next((name for name in names if names.count(name) > 1), None):
            cause = f"results.csv would have two columns called '{repeated}'"
            raise InputError(cause, "Give the measure or the variation another name.")
