"""Models and learning elements, wired to a task that is nothing but outputs."""

import pytest

import fourfold as ff


class Columns(ff.Features):
    """Rows that the test makes."""

    count: int

    @property
    def width(self):
        return self.count


class Values(ff.Task):
    """Outputs that are numbers."""


class Classes(ff.Classification):
    """Outputs that are rivals."""


@pytest.fixture
def wire():
    """Make a hypothesis of some class and set it up, with a learning element."""

    def call(model, learner, width, outputs=1, *, classes=False, size=None, seed=0, **options):
        task = Classes() if classes else Values()
        task.outputs, task.size = [f"y{i}" for i in range(outputs)], size
        context = ff.Context(task, seed)
        return ff.wire(model(features=Columns(count=width), **options), context), ff.wire(learner, context)

    return call


@pytest.fixture
def labelled():
    """Feedback that names the right class for each row of a table."""

    def call(table, right, choices, **more):
        return ff.Feedback(rows=ff.Rows.from_dense(table), target=1, output=right, choices=choices, **more)

    return call


@pytest.fixture
def reopen(tmp_path):
    """A new copy of a component, from its state as a file holds it."""
    from fourfold.runs.archive import load_archive, save_archive

    def call(part):
        save_archive(tmp_path / "state.npz", {"": part.state()})
        copy = ff.wire(part.replace(), part.context, load_archive(tmp_path / "state.npz"))
        copy.rng.bit_generator.state = part.rng.bit_generator.state
        return copy

    return call
