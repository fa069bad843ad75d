"""Comparing runs and sweeps that have already been made."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from fourfold.experiments.comparison import Comparison
from fourfold.experiments.export import SUMMARY, write_report
from fourfold.experiments.results import Setting, read_run, read_settings, short_labels
from fourfold.plugins.registry import Plugins, Registry
from fourfold.runs.folder import SWEEP
from fourfold.runs.locking import is_free, locked
from fourfold.scenario.differences import differences, value_text
from fourfold.support.errors import InputError
from fourfold.support.ownership import JSON, has_mark

ROUNDS = 5
MOST_KEYS_IN_LABEL = 2


def compare(
    *folders: str | Path, out: str | Path | None = None, rounds: int = ROUNDS, plugins: Plugins = ()
) -> Comparison:
    """Set runs and sweeps side by side. With `out`, write a report there.

    Runs that differ only in their seed count as one setting. Plugins may add exhibits of their own,
    for which they run the saved agents of up to `rounds` seeds of each setting.
    """
    if not all(isinstance(folder, str | Path) for folder in folders):
        raise InputError("only folders can be compared", "Give each run an `out`, and pass those one by one.")
    paths = list({Path(folder).resolve(): Path(folder) for folder in folders}.values())
    if not paths:
        raise InputError("there is nothing to compare", "Give run folders or sweep folders.")
    folder = None if out is None else _check_folder(Path(out))
    names = _names(paths)
    sweeps = [path for path in paths if (path / SWEEP).is_file()]
    runs = [replace(read_run(path), label=names[path]) for path in paths if path not in sweeps]
    settings = _group_by_setting(runs, alone=not sweeps)
    for path in sweeps:
        for setting in read_settings(path):
            parts = (names[path] if len(paths) > 1 or not setting.label else "", setting.label)
            values = setting.values if len(paths) == 1 else {}
            settings.append(replace(setting, label=": ".join(filter(None, parts)), values=values))
    found = Comparison("Comparison", ", ".join(names.values()), settings, folder)
    if not any(found.scores.values()):
        raise InputError("there are no scores to compare", "Give runs that finished, and that have measures.")
    if len(settings) > 1 and all(len(scores) < 2 for scores in found.scores.values()):
        found.notes.append("No two of these have a measure of the same name, so there are no differences.")
    registry = Registry.of(plugins)
    for added in registry.manager.hook.fourfold_compare(settings=settings, rounds=rounds, plugins=registry):
        for part in added:
            if isinstance(part, str):
                found.notes.append(part)
            else:
                found.exhibits.append(part)
    if folder:
        with locked(folder):
            write_report(found, registry)
    return found


def _check_folder(out: Path) -> Path:
    if not is_free(out) and ((out / SWEEP).exists() or not has_mark(out / SUMMARY, JSON)):
        remedy = "Only an earlier comparison is replaced: choose another --out."
        raise InputError("this is not a new or empty folder", remedy, file=out)
    return out


def _names(paths: list[Path]) -> dict[Path, str]:
    """Each folder's name or, if two share one, its path."""
    names = [path.resolve().name for path in paths]
    return {
        path: name if names.count(name) == 1 else path.as_posix()
        for path, name in zip(paths, names, strict=True)
    }


def _group_by_setting(runs: list[Setting], alone: bool) -> list[Setting]:
    """Gather runs that differ only in their seed. A repeated seed is no new evidence, so it counts once."""
    groups: dict[str, dict[int, Setting]] = {}
    for run in runs:
        groups.setdefault(json.dumps(run.options, sort_keys=True), {}).setdefault(run.trials[0].seed, run)
    if alone and len(groups) == 1:  # the seeds are all that there is to compare
        return [replace(run, options={"seed": run.trials[0].seed} | run.options) for run in runs]
    settings = [_as_one_setting(list(group.values())) for group in groups.values()]
    differing = differences([setting.options for setting in settings])
    if alone and len(differing) <= MOST_KEYS_IN_LABEL:
        values = [
            {key: value_text(found[i]) for key, found in differing.items()} for i in range(len(settings))
        ]
        for setting, own, label in zip(settings, values, short_labels(values), strict=True):
            setting.values = own
            setting.label = label if len(setting.trials) > 1 else setting.label
    return settings


def _as_one_setting(runs: Iterable[Setting]) -> Setting:
    first, *rest = runs
    label = first.label + (f" and {len(rest)} more" if rest else "")
    return replace(first, label=label, trials=[run.trials[0] for run in (first, *rest)])
