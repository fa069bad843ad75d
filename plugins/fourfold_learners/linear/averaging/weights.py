"""A linear classifier's working weights, kept so that their mean is always at hand."""

import numpy as np

from fourfold import Floats, InputError, State
from fourfold_learners.linear.averaging.bands import BAND, END, FIRST, PLACE, room_for

SPARE = 4  # packing leaves one cell free for this many that are used


class AveragedWeights:
    """The working weights are those that the rule changes. After n examples, their mean is working - lag / n.

    A weight's lag sums each of its changes times the number of examples before that change.
    """

    def __init__(self, weights: Floats, saved: State) -> None:
        """Go on from a saved `state` if there is one, or else from the model's weights."""
        from fourfold_learners.linear.averaging import kernels

        self.kernels, self.seen = kernels, int(saved.get("seen", 0))
        self.cells, features = (
            _checked(saved, *weights.shape) if saved else (_cells_of(weights), len(weights))
        )
        self.shape = (features, weights.shape[1])
        self.counters = np.array([len(self.cells), 0])  # see `ClassWeights`
        self._mean, self._mean_at = np.zeros((0, 0)), -1

    def state(self) -> State:
        """The cells, and how many examples they have seen."""
        return {"cells": self._packed(self._used()), "seen": self.seen}

    def make_room(self, entries: int) -> None:
        """Pack the cells, and leave enough free for a row with this many entries, and some more."""
        used = self._used()
        self.cells = self._packed(used + used // SPARE + room_for(entries, self.shape[1]))
        self.counters[0] = used

    def grow(self, features: int) -> None:
        """Add empty bands, until there are this many."""
        listed, more = BAND * self.shape[0], BAND * (features - self.shape[0])
        self.cells[PLACE:listed:BAND] += more
        self.cells, self.shape = np.insert(self.cells, listed, np.zeros(more)), (features, self.shape[1])
        self.counters[0] += more

    @property
    def share(self) -> float:
        """How much of its lag comes off a working weight, to give its mean."""
        return 1 / self.seen if self.seen else 0.0

    def write_mean(self, table: Floats) -> None:
        """Write the mean weights into a table. Those outside the bands are left alone, so they must be 0."""
        self.kernels.write_out(self.cells, self.share, table)

    def mean(self) -> Floats:
        """The mean weights, read-only, in a table that is written again only when it is out of date."""
        if self._mean.shape != self.shape:
            self._mean, self._mean_at = np.zeros(self.shape), -1
        if self._mean_at != self.seen:
            self.write_mean(self._mean)
            self._mean_at = self.seen
        view = self._mean.view()
        view.setflags(write=False)
        return view

    def table(self) -> Floats:
        """A copy of the working weights, with a row for each feature."""
        weights = np.zeros(self.shape)
        self.kernels.write_out(self.cells, 0.0, weights)
        return weights

    def _used(self) -> int:
        bands = self.cells[: BAND * self.shape[0]].reshape(-1, BAND)
        return bands.size + 2 * int(np.sum(bands[:, END] - bands[:, FIRST]))

    def _packed(self, length: int) -> Floats:
        cells = np.zeros(length)
        self.kernels.pack(self.cells, self.shape[0], cells)
        return cells


def _cells_of(weights: Floats) -> Floats:
    """A feature that has any weight gets a band of all the outputs."""
    (features, outputs), used = weights.shape, np.flatnonzero(weights.any(axis=1))
    bands = np.zeros((features, BAND))
    bands[used, END], bands[used, PLACE] = outputs, bands.size + 2 * outputs * np.arange(len(used))
    contents = np.hstack([weights[used], np.zeros((len(used), outputs))])
    return np.concatenate([bands.ravel(), contents.ravel()])


def _checked(saved: State, most_features: int, outputs: int) -> tuple[Floats, int]:
    """A copy of saved cells, and their number of features. Kernels trust each band to lie in its place."""
    cells = np.array(saved["cells"], np.float64).ravel()
    listed = int(cells[PLACE]) if len(cells) >= BAND and np.isfinite(cells).all() else -1
    if 0 < listed <= min(len(cells), BAND * most_features) and listed % BAND == 0:
        first, end, place = cells[:listed].reshape(-1, BAND).astype(np.int64).T
        ends = listed + np.cumsum(2 * (end - first))
        in_order = (first >= 0) & (first <= end) & (end <= outputs) & (place == ends - 2 * (end - first))
        if in_order.all() and ends[-1] == len(cells):
            return cells, listed // BAND
    raise InputError("the saved working weights do not fit this model", "Run the scenario again.")
