"""Going through a fixed set of items again and again."""

import numpy as np

from fourfold import Ints, ProblemGenerator, derived


class ShuffledPasses(ProblemGenerator, base=True):
    """Takes each of `size` items once, in a new random order on each pass. A subclass sets `size`."""

    size: int = derived()
    waiting: Ints = derived(np.zeros(0, np.int64))  # the rest of this pass
    saves = ("waiting",)

    def next_items(self, count: int) -> Ints:
        """The numbers of the next items."""
        if (short := count - len(self.waiting)) > 0:
            passes = (self.rng.permutation(self.size) for _ in range(0, short, self.size))
            self.waiting = np.concatenate([self.waiting, *passes])
        items, self.waiting = self.waiting[:count], self.waiting[count:]
        return items

    @property
    def this_pass(self) -> int:
        """Which pass it is, from 1."""
        return self.clock.episodes // self.size + 1
