"""T: the task, and how much of it each part of the agent may see."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np

from fourfold.components.component import Component, SomeCritique, SomeTrace, State
from fourfold.components.options import Audience, Derived, derived
from fourfold.display.exhibits import Picture
from fourfold.model.rows import Bools, Items


@dataclass(frozen=True)
class History:
    """What the agent has trained on before, so that its task can keep that out of the test set."""

    seen: State = field(default_factory=dict)  # the task's own record, which is saved with the agent
    complete: bool = True  # false if some of it can no longer be found out
    will_train: bool = True  # false if the agent is opened only to be measured
    changed_files: frozenset[Path] = frozenset()  # the task's files that are gone, or that its run never read


class Task(Component, base=True):
    """What the agent is to do.

    Declare training labels and teachers as `derived(seen_by="critic")`, and test data as
    `derived(seen_by="measures")`. `saves` names what a saved agent needs to answer without the data.
    """

    kind = "task"

    outputs: Sequence[str] = derived(("value",))  # what the hypothesis gives a value to: actions, classes
    size: int | None = derived(None)  # the number of training items, if there is a fixed set
    files: Sequence[Path] = derived(())  # the data that `load` read, whose hashes the run records
    training_history: History = derived(History())  # set before `load`, which adds what it gives to train on
    # What another seed is tested on: new items, another part of the same data, or the same items.
    test_sampling: Literal["fresh", "resplit", "fixed"] = derived("fresh")

    def load(self) -> None:
        """After `setup`, read the data. An agent that is opened only to predict goes without."""

    def needs_training_data(self) -> bool:
        """Whether `load` will read the training data. If not, the task's saved state is restored first."""
        return True

    def recall_history(self) -> History:
        """For a task that keeps a history: load it as a run that saved none did, and return the history."""
        return History()

    def draw(self, item: Any) -> Picture:
        """A picture of one of `Problems.starts` or `Feedback.item`."""
        return Picture(str(item))

    def replay(self, trace: SomeTrace, episode: int) -> Sequence[Picture]:
        """One of a trace's episodes, as a picture for each step."""
        return ()

    def typical_examples(self, feedback: SomeCritique) -> Bools:
        """Which examples `fourfold explain` should prefer to open on."""
        return np.ones(len(feedback), np.bool_)

    def check_starts(self, starts: Items) -> None:
        """Raise an exception if an episode cannot begin at one of these. The run then names the generator."""

    def pack(self, items: Items) -> Any:
        """Items as arrays of numbers or as JSON, for a checkpoint."""
        return items

    def unpack(self, packed: Any) -> Items:
        """The reverse of `pack`."""
        items: Items = packed
        return items

    def view(self, audience: Audience) -> Self:
        """The task without what this audience may not see. Measures see everything."""
        hidden = {"all": ("critic", "measures"), "critic": ("measures",), "measures": ()}[audience]
        view = copy.copy(self)
        vars(view).pop("context", None)  # it leads back to the whole task
        for cls in type(self).__mro__:
            for name, declared in vars(cls).items():
                if isinstance(declared, Derived) and declared.seen_by in hidden:
                    vars(view).pop(name, None)
        return view

    def with_outputs(self, outputs: Sequence[str]) -> Self:
        """The task as a part of a hypothesis sees it, when that part gives values to something else."""
        view = copy.copy(self)
        view.outputs = outputs
        return view


class Classification(Task, base=True):
    """A task whose outputs are classes, one of which is correct. Its feedback sets `choices`."""
