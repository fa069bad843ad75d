"""Features turn a task's objects into rows of numbers. `needs` says which tasks they fit."""

import zlib
from collections import Counter

from fourfold import Count, Features
from fourfold_data import Documents


class Starter(Features):
    """Counts of a document's runs of letters, hashed into a fixed number of columns."""

    name = "starter"
    needs = (Documents,)

    letters: Count = 4
    """The length of a run."""
    columns: Count = 4096
    """How many features there are."""

    @property
    def width(self) -> int:
        return self.columns

    def extract(self, item: str) -> dict[int, float]:
        """A mapping from column to value. A short row can be a list, with `names` in place of `width`."""
        runs = (item[i : i + self.letters].lower() for i in range(len(item) - self.letters + 1))
        return dict(Counter(zlib.crc32(run.encode()) % self.columns for run in runs))
