"""Setting a component up in its place in a run, after the components among its options."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

import numpy as np

from fourfold.components.blame import blamed
from fourfold.components.component import Component, Context, State
from fourfold.model.features import NoFeatures
from fourfold.model.hypothesis import Hypothesis

C = TypeVar("C", bound=Component)


def wire(
    component: C, context: Context, saved: Mapping[str, State] | None = None, ready: Component | None = None
) -> C:
    """Set a component up, and return it. A run does this; so can a test: `wire(LMS(), Context(task))`.

    If `saved` holds a state under the component's dotted key, that takes the place of `fit`.
    `ready` is one of its parts that has been set up already.
    """
    key = ".".join(context.key)
    component.context, component.rng = context, np.random.default_rng([context.seed, *key.encode()])
    for name, part in parts(component):
        inside = replace(context, key=(*context.key, name))
        if isinstance(component, Hypothesis):
            inside = replace(inside, for_trees=component.is_made_of_trees)
        if isinstance(component, Hypothesis) and isinstance(part, Hypothesis):
            inside = replace(inside, task=context.task.with_outputs(component.outputs_of(name, context.task)))
            if isinstance(part.features, NoFeatures):
                part.features, part.shares_features = component.features, True
        if part is not ready:
            wire(part, inside, saved)
    with blamed(component, "setup"):
        component.setup(context.task)
        if saved is not None and key in saved:
            component.restore(saved[key])
        else:
            component.fit(context.task)
    return component


def parts(component: Component) -> Iterator[tuple[str, Component]]:
    """The options that are components themselves."""
    return ((name, value) for name, value in component.options().items() if isinstance(value, Component))


def walk(component: Component, key: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Component]]:
    """A component and all those inside it, each with its key."""
    yield key, component
    for name, part in parts(component):
        yield from walk(part, (*key, name))
