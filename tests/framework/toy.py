"""A small task that uses only the public API: fit a line to labelled points."""

import numpy as np

import fourfold as ff


class Line(ff.Task):
    """Predict y = 3x - 1."""

    points: ff.Count = 50
    """How many training points there are."""

    labels: ff.Floats = ff.derived(seen_by="critic")
    held_out: ff.Floats = ff.derived(seen_by="measures")

    def load(self):
        self.xs, self.held_out = self.rng.uniform(-1, 1, (2, self.points))
        self.labels, self.size = 3 * self.xs - 1, self.points


class Slope(ff.Features):
    """A bias and x."""

    names = ("bias", "x")

    def extract(self, x):
        return [1, x]


class Guesses(ff.Trace):
    items: ff.Ints
    rows: ff.Rows


class Shuffle(ff.ProblemGenerator):
    """Random points."""

    def setup(self, task: Line):
        self.size = task.size

    def propose(self, count, hypothesis, lesson):
        return ff.Problems(seeds=self.seeds(count), starts=self.rng.integers(self.size, size=count))


class Guess(ff.PerformanceElement):
    """Looks at the points."""

    def setup(self, task: Line):
        self.task = task

    def perform(self, problems, hypothesis) -> Guesses:
        rows = hypothesis.features.rows(self.task.xs[problems.starts])
        return Guesses(episodes=len(problems), steps=len(problems), items=problems.starts, rows=rows)

    def answer(self, source, hypothesis):
        for _, line in source.lines():
            yield f"{hypothesis.predict(hypothesis.features.rows([float(line)]))[0, 0]:.2f}"


class Truth(ff.Critic):
    """The labels."""

    def setup(self, task: Line):
        self.labels = task.labels

    def assess(self, trace: Guesses, hypothesis):
        return ff.Feedback(rows=trace.rows, target=self.labels[trace.items], item=trace.items)


class Miss(ff.Measure):
    """The mean distance from the line, on unseen points."""

    lower_is_better = True

    def setup(self, task: Line):
        self.xs = task.held_out

    def measure(self, performer, hypothesis):
        xs = self.rng.choice(self.xs, 20)
        return ff.Score.of_mean(np.abs(hypothesis.predict(hypothesis.features.rows(xs))[:, 0] - (3 * xs - 1)))
