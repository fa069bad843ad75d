"""A linear classifier's working weights and their average, at a cost that follows the examples."""

import numpy as np

from fourfold import Floats, InputError, ModelKernel, Rows, State

FIRST, END, PLACE = range(BAND := 3)  # see `working_kernels`
SHARE = 2  # among the settings, after the linear model's own
SPARE = 4  # packing leaves one cell free for this many that are used


class WorkingWeights:
    """After n examples, the mean of the working weights is working - lag / n.

    A weight's lag sums each change times the number of examples before it. Every mean moves with n, so
    writing them all out would cost the model's size in each cycle. Instead the model works out those that it
    reads, and `publish` writes them out when someone wants them all. Both ways give the same bits.
    """

    def __init__(self, published: Floats, saved: State, average: bool) -> None:
        """Start from `state` if there is one, or else from the model's table of weights."""
        from fourfold_learners import working_kernels

        self._kernels, self._published, self._average = working_kernels, published, average
        self.shape = published.shape  # features, outputs
        self.cells = _checked(saved["cells"], *self.shape) if saved else _cells_of(published)
        self.free = len(self.cells)  # where the unused cells begin
        self.seen = self._published_at = int(saved.get("seen", 0))

    def state(self) -> State:
        """The cells, and how many examples they have seen."""
        return {"cells": self._packed(self._used()), "seen": self.seen}

    def make_room(self, features: int) -> None:
        """Pack the cells, and leave enough free for an example with this many features, and some more."""
        used = self._used()
        self.cells, self.free = self._packed(used + used // SPARE + 2 * self.shape[1] * features), used

    def _used(self) -> int:
        bands = self.cells[: BAND * self.shape[0]].reshape(-1, BAND)
        return bands.size + 2 * int(np.sum(bands[:, END] - bands[:, FIRST]))

    def _packed(self, length: int) -> Floats:
        cells = np.zeros(length)
        self._kernels.pack(self.cells, self.shape[0], cells)
        return cells

    @property
    def share(self) -> float:
        """How much of its lag comes off a working weight, to give the model's."""
        return 1 / self.seen if self._average and self.seen else 0.0

    def kernel(self, settings: Floats) -> ModelKernel:
        """The linear model that has these settings and these weights."""
        cells, outputs = self.cells.view(), self.shape[1]
        cells.setflags(write=False)
        return ModelKernel(self._kernels.model, cells, np.array([*settings, self.share]), outputs)

    def predict(self, settings: Floats, rows: Rows) -> Floats:
        """That model's values for each row."""
        _, cells, settings, _ = self.kernel(settings)
        return self._kernels.predict(cells, settings, rows.starts, rows.indices, rows.values)

    def publish(self) -> None:
        """Bring the model's own table up to date."""
        if self._published_at != self.seen:
            self._kernels.write_out(self.cells, self.share, self._published)
            self._published_at = self.seen

    def table(self) -> Floats:
        """A copy of the working weights, with a row for each feature."""
        weights = np.zeros(self.shape)
        self._kernels.write_out(self.cells, 0.0, weights)
        return weights


def _cells_of(weights: Floats) -> Floats:
    """A feature that has any weight gets a band of all the outputs."""
    (features, outputs), used = weights.shape, np.flatnonzero(weights.any(axis=1))
    bands = np.zeros((features, BAND))
    bands[used, END], bands[used, PLACE] = outputs, bands.size + 2 * outputs * np.arange(len(used))
    contents = np.hstack([weights[used], np.zeros((len(used), outputs))])
    return np.concatenate([bands.ravel(), contents.ravel()])


def _checked(saved: Floats, features: int, outputs: int) -> Floats:
    """A copy of saved cells. Kernels do not check bounds, so every band must lie within them."""
    cells = np.array(saved, np.float64).ravel()
    if len(cells) >= BAND * features:
        first, end, place = cells[: BAND * features].reshape(-1, BAND).astype(np.int64).T
        in_order = (first >= 0) & (first <= end) & (end <= outputs)
        if np.all(in_order & (place >= BAND * features) & (place <= len(cells) - 2 * (end - first))):
            return cells
    raise InputError("the saved working weights do not fit this model", "Run the scenario again.")
