"""What every swappable part has: options, a name, a random stream, and state that can be saved."""

import dataclasses
import inspect
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar, TypeAlias

import numpy as np

from fourfold.components.options import Options, derived
from fourfold.display.exhibits import Exhibit
from fourfold.model.experience import Clock
from fourfold.model.rows import Ints

# A method narrows these to the kind that it needs, and a scenario that pairs it with another is refused.
SomeTask: TypeAlias = Any
SomeTrace: TypeAlias = Any
SomeCritique: TypeAlias = Any
SomePerformer: TypeAlias = Any
SomeHypothesis: TypeAlias = Any

State = dict[str, Any]
"""What a component saves, by name: arrays, and whatever JSON holds."""


@dataclasses.dataclass(frozen=True)
class Context:
    """A component's place in a run."""

    task: SomeTask  # as much of it as this component may see
    seed: int = 0
    key: tuple[str, ...] = ()  # where the scenario names it
    clock: Clock = dataclasses.field(default_factory=Clock)
    threads: int = 1  # how many it may use; results must not depend on it
    folder: Path | None = None  # the run folder, if there is one
    plugins: Any = None  # the registry, to pass to `open_agent`
    hypothesis: SomeHypothesis = None  # for the learning element alone
    for_trees: bool = False  # for features: their hypothesis `is_made_of_trees`


class Component(Options):
    """A part that a scenario can name. Its typed fields are its options, and its docstring is its help."""

    kind: ClassVar[str]  # such as "critic"
    name: ClassVar[str]  # by default from the class: RandomOpenings is random-openings
    base: ClassVar[bool]  # `class X(Task, base=True)` is only for subclassing, and scenarios cannot name it
    needs: ClassVar[tuple[type, ...]] = ()  # parts that it works with, beyond those in its type hints
    saves: ClassVar[tuple[str, ...]] = ()  # the attributes that change as it works
    libraries: ClassVar[tuple[str, ...]] = ()  # distributions whose versions a run should record
    interactive: ClassVar[bool] = False  # it asks the user, so it needs the terminal to itself

    context: Context = derived()
    rng: np.random.Generator = derived()  # its own random stream

    def __init_subclass__(cls, base: bool = False) -> None:
        _check_definition(cls)
        cls.base = base
        if "name" not in vars(cls):
            cls.name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", cls.__name__).lower()

    def setup(self, task: SomeTask) -> None:
        """Get ready for a task. Heavy libraries and kernels are imported here."""

    def fit(self, task: SomeTask) -> None:
        """After `setup`, work out the first state from the training data. Saved state takes its place."""

    def state(self) -> State:
        """Whatever a checkpoint must hold."""
        return {name: getattr(self, name) for name in self.saves}

    def restore(self, state: State) -> None:
        """After `setup`, take up what `state` returned."""
        for name in self.saves:
            setattr(self, name, state[name])

    def exhibits(self, performer: SomePerformer, hypothesis: SomeHypothesis) -> Iterable[Exhibit]:
        """What the report shows for this component. `performer` is a spare performance element."""
        return ()

    @property
    def clock(self) -> Clock:
        """The experience so far. `self.clock.read(option)` is a scheduled option's present value."""
        return self.context.clock

    def seeds(self, count: int) -> Ints:
        """Seeds for `count` episodes, from this component's stream."""
        return (self.rng.bit_generator.random_raw(count) >> np.uint64(2)).view(np.int64)

    def __str__(self) -> str:
        return f"the {self.kind} '{self.name}'"


def _check_definition(cls: type[Component]) -> None:
    """Refuse a class that would lose what it is given, or one of its own methods."""
    if "__init__" in vars(cls):
        raise TypeError(
            f"{cls.__name__} must not define __init__: a run makes its own copy from the typed fields. "
            "Declare each option as a field, such as `rate: float = 0.1`, and set the rest in `setup`."
        )
    for name in inspect.get_annotations(cls):
        if any(inspect.isfunction(getattr(base, name, None)) for base in cls.__bases__):
            raise TypeError(f"{cls.__name__}.{name} would hide the method of that name. Give it another.")
