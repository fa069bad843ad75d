"""Rows that have an identity and a time: how they are split, and what each row's history is."""

from typing import Any

import numpy as np

from fourfold import Floats, InputError, Ints, Items
from fourfold_data.dataset import Examples
from fourfold_data.numbering import numbered
from fourfold_data.spelling import loose
from fourfold_data.splits.fingerprints import Fingerprints, fingerprints
from fourfold_data.splits.holding_out import groups_of_copies
from fourfold_data.tables.dataset import TableDataset
from fourfold_data.tables.schema import CATEGORY, NUMBER, Schema
from fourfold_data.tables.table import Table

HISTORY = ("last {}", "change in {}", "mean {} so far")


# --8<-- [start:history]
def history(values: Floats, groups: Items, times: Floats) -> tuple[Floats, Floats, Floats]:
    """For each row: the last earlier value in its group, the change since then, and the earlier mean."""
    import pandas as pd

    moments = pd.Series(values).groupby([groups, times], dropna=False)  # a group's rows at one time
    totals = moments.agg(["mean", "sum", "count"])  # in order of time
    earlier = totals.groupby(level=0).shift().groupby(level=0)  # so that no moment sees itself
    last = earlier["mean"].ffill().to_numpy()[moments.ngroup()]
    mean = (earlier["sum"].cumsum() / earlier["count"].cumsum()).to_numpy()[moments.ngroup()]
    return last, values - last, mean
    # --8<-- [end:history]


def progress(times: Items, within: Items) -> Floats:
    """How far through its series each time is, from 0 to 1. Equal times are equally far."""
    import pandas as pd

    series = pd.Series(times).groupby(within)
    return np.asarray((series.rank() - 0.5) / series.transform("size"))


class RecordsOverTime(TableDataset, base=True):
    """A table in which several rows may be about one patient, customer or machine, at different times."""

    group: str | None = None
    """The column that says whom or what a row is about. Every split keeps a group's rows on one side."""
    time: str | None = None
    """The column of dates or numbers that orders the rows. Without `group`, the latest rows are held out."""
    history: bool = True
    """With `time`, give each column of numbers its last value, its change and its mean, from earlier rows."""

    @classmethod
    def earlier_defaults(cls) -> dict[str, Any]:
        return super().earlier_defaults() | {"group": None, "time": None, "history": True}

    def setup(self, task: Any) -> None:
        self.schema = Schema()

    def fingerprints(self, items: Items) -> Fingerprints:
        """A group's rows count as copies. So an agent is never scored on a group that it has trained on."""
        if self.schema.group:
            return identities(items[self.schema.group])
        return super().fingerprints(items[self.schema.given] if self.schema.added else items)

    def _key_columns(self, table: Table, label: str) -> tuple[str, str]:
        """The names of the `group` and `time` columns, or ''."""
        group, time = (
            table.find(name, key) if name else ""
            for key, name in [("group", self.group), ("time", self.time)]
        )
        if label in (group, time) or (group and group == time):
            cause = "the target, the group and the time must be different columns"
            raise InputError(cause, "Set task.target, task.group and task.time.", file=table.file)
        return group, time

    def _plan_history(self) -> None:
        """Add the history's columns to the schema."""
        schema = self.schema
        for name in schema.inputs if schema.time and self.history else ():
            if schema.kinds[name] == NUMBER and name != schema.time:
                schema.added[name] = [pattern.format(name) for pattern in HISTORY]
                if taken := set(schema.added[name]) & set(schema.kinds):
                    remedy = "Rename it, or set task.history=false."
                    raise InputError(f"the column '{min(taken)}' has a history feature's name", remedy)
                schema.kinds |= dict.fromkeys(schema.added[name], NUMBER)

    def _histories(self, values: dict[str, Items]) -> dict[str, Items]:
        """The history's columns. A row with no time or no group stands alone."""
        schema, found = self.schema, dict[str, Items]()
        if not schema.added:
            return found
        times = values[schema.time]
        names = values[schema.group] if schema.group else np.full(len(times), "all", object)
        alone = np.isnan(times) | (names == "")
        groups = np.where(alone, -1 - np.arange(len(times)), groups_of_copies(identities(names)))
        for name, added in schema.added.items():
            found |= zip(added, history(values[name], groups, times), strict=True)
        return found

    def _required(self) -> list[str]:
        """The columns that every example must have a value in."""
        return [name for name in (self.schema.group, self.schema.time) if name]

    def _check_required(self, table: Table, values: dict[str, Items]) -> None:
        if self.schema.time and self.schema.kinds[self.schema.time] == CATEGORY:
            cause = f"the column '{self.schema.time}' holds neither dates nor numbers"
            raise InputError(cause, "Give times such as 2024-01-31, or 17.", file=table.file)
        for name in self._required():
            empty = values[name] == "" if self.schema.kinds[name] == CATEGORY else np.isnan(values[name])
            if empty.any():
                cause, line = f"this row has no '{name}'", int(table.lines[table.rows_held()][empty.argmax()])
                raise InputError(cause, "Fill it in, or delete the row.", file=table.file, line=line)

    def _repeat_by_chance(self, items: Items, prints: Fingerprints) -> bool:
        return not self._required() and super()._repeat_by_chance(items, prints)

    def _groups(self, examples: Examples, prints: Fingerprints, by_chance: bool) -> Ints:
        if self.schema.group:
            return groups_of_copies(prints)
        if self.schema.time:
            self._how_late = self._progress(examples.items, prints)
        return super()._groups(examples, prints, by_chance)

    def _progress(self, items: Items, prints: Fingerprints) -> Floats:
        return progress(items[self.schema.time], within=np.zeros(len(items)))

    def _split(self, groups: Ints, has_test: bool) -> tuple[Ints, Ints]:
        """With times and no groups, whatever is held out comes after all that is trained on."""
        if self.schema.group or not self.schema.time:
            return super()._split(groups, has_test)
        end = 1 if has_test else 1 - self.test_fraction  # of the training data
        start, stop = end, 1.0
        if self.validation:
            start, stop = end * (1 - self.validation), end
        elif self.folds:
            start, stop = (end * (self.fold + part) / (self.folds + 1) for part in (1, 2))
        train = self.rng.permutation(np.flatnonzero(self._how_late < start))
        held = np.flatnonzero((start <= self._how_late) & (self._how_late < stop))
        del self._how_late
        if not len(train) or (start < stop and not len(held)):
            cause = f"there are too few different times in '{self.schema.time}' to hold out the latest"
            raise InputError(cause, "Give more examples, or hold out another fraction.", key="time")
        self.test_sampling = "fixed"
        return train[: self.limit], held


def identities(cells: Items) -> Fingerprints:
    """A fingerprint for each name, whatever its letter case and spacing."""
    names, numbers = numbered(cells)
    return fingerprints(np.array(list(map(loose, names)), object))[numbers]
