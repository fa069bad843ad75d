"""The average of a learner's weights over all its examples, at a cost that follows the examples."""

import numpy as np

from fourfold import Floats, ModelKernel, State


class Average:
    """After n examples, the mean of the working weights is working - lag / n.

    `lag` sums each change times the number of examples before it. Every average moves with n, so writing them
    all out would cost the model's size in each cycle. Instead the model works out those that it reads, and
    `publish` writes them out when someone wants them all. Both ways give the same bits.
    """

    def __init__(self, published: Floats, saved: State) -> None:
        """Start from the model's weights, and from `state` if there is one."""
        self._published, self._published_at = published, 0
        self._both = np.zeros((2, *published.shape))
        self.working, self.lag = self._both
        self.changed = np.zeros(len(published), np.bool_)  # for each feature
        self.seen = 0
        if published.any():
            self.working[:] = published
        if saved:
            features, self.seen = saved["features"], int(saved["seen"])
            self._both[:, features], self.changed[features] = saved["both"], True

    def state(self) -> State:
        """What differs from the start."""
        features = np.flatnonzero(self.changed)
        return {"features": features, "both": self._both[:, features], "seen": self.seen}

    def kernel(self, settings: Floats) -> ModelKernel:
        """The linear model that has these settings and the average weights."""
        from fourfold_learners.linear_kernels import averaged

        settings = np.array([*settings, 1 / max(self.seen, 1)])
        both = self._both.reshape(-1)
        both.setflags(write=False)
        return ModelKernel(averaged, both, settings, self.working.shape[1])

    def publish(self) -> None:
        """Bring the model's own array up to date."""
        from fourfold_learners.linear_kernels import write_average

        if self._published_at != self.seen:
            write_average(self._both, self.changed, 1 / self.seen, self._published)
            self._published_at = self.seen
