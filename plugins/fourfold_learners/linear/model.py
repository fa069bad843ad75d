"""The linear model. With the right features it is also a lookup table, a tile coding or a pattern network."""

import numpy as np

from fourfold import (
    Features,
    Floats,
    Hypothesis,
    InputError,
    Ints,
    ModelKernel,
    Positive,
    Rows,
    Task,
    derived,
    suggest,
)
from fourfold_learners.bounds import check_array, check_width
from fourfold_learners.linear.averaging.weights import AveragedWeights


class Linear(Hypothesis):
    """A weighted sum of the features, for each output."""

    limit: Positive | None = None
    """If given, the sum is squashed to within this distance of 0: limit × tanh(sum / limit)."""
    initial: float | dict[str, float] = 0.0
    """The first value of every weight, or of the named features' weights."""

    weights: Floats = derived()  # a row for each feature, a column for each output
    saves = ("weights",)

    def setup(self, task: Task) -> None:
        from fourfold_learners.linear import kernels

        self._kernels, self.outputs = kernels, task.outputs
        self.settings = np.array([len(task.outputs), self.limit or 0.0])
        self.shape = (self.features.width, len(task.outputs))
        self.weights = np.zeros(self.shape)

    def fit(self, task: Task) -> None:
        if isinstance(self.initial, dict):
            names = list(self.features.names)
            for name, value in self.initial.items():
                if name not in names:
                    raise InputError(
                        f"there is no feature '{name}'", suggest(name, names), key=("initial", name)
                    )
                self.weights[names.index(name)] = value
        elif self.initial:
            self.weights[:] = self.initial

    def predict(self, rows: Rows) -> Floats:
        self.check_width(rows)
        return self._kernels.predict(self.parameters(), self.settings, rows.starts, rows.indices, rows.values)

    def kernel(self) -> ModelKernel:
        self.check_width(self.features)
        return ModelKernel(self._kernels.linear, self.parameters(), self.settings, len(self.outputs))

    def grow(self) -> None:
        """After the features have added columns at the end, give each new one weights of 0."""
        self.weights = np.pad(self.weights, [(0, self.features.width - len(self.weights)), (0, 0)])
        self.shape = self.weights.shape

    def follow(self, working: AveragedWeights) -> None:
        """Take the mean of a classifier's working weights as the model's weights."""
        check_array(self.weights, self.shape, "weights").fill(0.0)
        working.write_mean(self.weights)

    def parameters(self) -> Floats:
        return check_array(self.weights, self.shape, "weights").reshape(-1)

    def notable_parameters(self) -> Ints:
        shown, weights = super().notable_parameters(), self.parameters()
        if len(self.outputs) == 2 and weights.any() and np.array_equal(weights[::2], -weights[1::2]):
            return np.array(list(dict.fromkeys(shown | 1)))  # of two rivals, one's weights say it all
        return shown

    def parameter_name(self, index: int) -> str:
        feature, output = divmod(index, len(self.outputs))
        name = self.features.name_of(feature)
        return name if len(self.outputs) == 1 else f"{name}: {self.outputs[output]}"

    def check_width(self, rows: Rows | Features) -> None:
        """Kernels do not check bounds, so rows must not be wider than the weights."""
        check_width(rows, self.shape[0])
