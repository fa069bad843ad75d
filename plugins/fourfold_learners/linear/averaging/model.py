"""The linear model for large averaged classifiers."""

import numpy as np

from fourfold import Floats, ModelKernel, Rows, State
from fourfold_learners.linear.averaging.weights import AveragedWeights
from fourfold_learners.linear.model import Linear


class AveragedLinear(Linear):
    """The linear model, made fast for a classifier that averages many weights. It gives the same results.

    Every mean moves with every example, so `linear` must write them all out in each cycle. This model works
    out only those that it reads.
    """

    @property  # type: ignore[misc]
    def weights(self) -> Floats:
        """A row for each feature, a column for each output. What is written here is used and saved."""
        if self._working:
            table = self.parameters().reshape(self.shape).copy()
            table.flags.writeable = vars(self)["weights"].flags.writeable  # a read-only view stays so
            self.weights = table
        weights: Floats = vars(self)["weights"]
        return weights

    @weights.setter
    def weights(self, weights: Floats) -> None:
        vars(self)["weights"] = weights
        self._working: AveragedWeights | None = None  # if there are any, the weights are their mean

    def follow(self, working: AveragedWeights) -> None:
        self._working = working

    def predict(self, rows: Rows) -> Floats:
        if not self._working:
            return super().predict(rows)
        self.check_width(rows)
        cells, settings = self._working.cells, np.array([*self.settings, self._working.share])
        found: Floats = self._working.kernels.predict(cells, settings, rows.starts, rows.indices, rows.values)
        return found

    def kernel(self) -> ModelKernel:
        if not self._working:
            return super().kernel()
        self.check_width(self.features)
        cells, settings = self._working.cells.view(), np.array([*self.settings, self._working.share])
        cells.setflags(write=False)
        return ModelKernel(self._working.kernels.model, cells, settings, len(self.outputs))

    def parameters(self) -> Floats:
        return self._working.mean().reshape(-1) if self._working else super().parameters()

    def state(self) -> State:
        return {"weights": self.parameters().reshape(self.shape)}
