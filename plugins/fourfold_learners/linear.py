"""The linear model. With the right features it is also a lookup table, a tile coding or a pattern network."""

import numpy as np

from fourfold import Floats, Hypothesis, InputError, Ints, ModelKernel, Positive, Rows, Task, suggest
from fourfold_learners.bounds import check_width
from fourfold_learners.working import WorkingWeights


class Linear(Hypothesis):
    """A weighted sum of the features, for each output."""

    limit: Positive | None = None
    """If given, the sum is squashed to within this distance of 0: limit × tanh(sum / limit)."""
    initial: float | dict[str, float] = 0.0
    """The first value of every weight, or of the named features' weights."""

    saves = ("weights",)

    @property
    def weights(self) -> Floats:
        """A row for each feature, a column for each output.

        Under a linear classifier, reading this writes them all out: in a loop, use `predict` or `kernel`.
        """
        if self._working:
            self._working.publish()
        weights: Floats = vars(self)["weights"]
        return weights

    @weights.setter
    def weights(self, weights: Floats) -> None:
        vars(self)["weights"] = weights
        self.follow(None)

    def follow(self, working: WorkingWeights | None) -> None:
        """From now on, let the weights come from a learner's own."""
        self._working = working

    def setup(self, task: Task) -> None:
        from fourfold_learners import linear_kernels

        self._kernels, self.outputs = linear_kernels, task.outputs
        self._width = self.features.width
        self.settings = np.array([len(task.outputs), self.limit or 0.0])
        self.weights = np.zeros((self.features.width, len(task.outputs)))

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
        if self._working:
            return self._working.predict(self.settings, rows)
        return self._kernels.predict(self.parameters(), self.settings, rows.starts, rows.indices, rows.values)

    def kernel(self) -> ModelKernel:
        if self._working:
            return self._working.kernel(self.settings)
        return ModelKernel(self._kernels.linear, self.parameters(), self.settings, len(self.outputs))

    def parameters(self) -> Floats:
        return self.weights.reshape(-1)

    def notable_parameters(self) -> Ints:
        shown, weights = super().notable_parameters(), self.weights
        if len(self.outputs) == 2 and weights.any() and np.array_equal(weights[:, 0], -weights[:, 1]):
            return np.array(list(dict.fromkeys(shown | 1)))  # of two rivals, one's weights say it all
        return shown

    def parameter_name(self, index: int) -> str:
        feature, output = divmod(index, len(self.outputs))
        name = self.features.name_of(feature)
        return name if len(self.outputs) == 1 else f"{name}: {self.outputs[output]}"

    def check_width(self, rows: Rows) -> None:
        """Kernels do not check bounds, so rows must not be wider than the weights."""
        check_width(rows, self._width)
