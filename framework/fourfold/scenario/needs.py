"""Whether parts fit each other. A component's type hints say which task, model and messages it needs."""

import inspect
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, get_args, get_type_hints

from fourfold.agent import Agent
from fourfold.component import Component
from fourfold.errors import InputError, Key
from fourfold.messages import MESSAGES, Message
from fourfold.neutral import NoHypothesis
from fourfold.options import options_of
from fourfold.plugins.registry import Registry

METHODS = ("setup", "fit", "propose", "perform", "assess", "learn", "measure")
MAKERS = dict(zip(MESSAGES, (role.replace("_", " ") for role in options_of(Agent)), strict=True))


@cache
def _hints(cls: type[Component]) -> list[tuple[str, tuple[type, ...]]]:
    """Each parameter of a component's methods that names components or messages, with the classes allowed."""
    found = []
    for method in (getattr(cls, name) for name in METHODS if hasattr(cls, name)):
        try:
            hints = get_type_hints(method)
        except NameError:  # a name imported for the type checker alone says nothing here
            continue
        for name, hint in hints.items():
            classes = get_args(hint) or (hint,)
            if all(inspect.isclass(one) and issubclass(one, Component | Message) for one in classes):
                found.append((name, classes))
    return found


def needs(cls: type[Component]) -> list[tuple[type, ...]]:
    """What a component needs: for each need, the classes that would do."""
    wanted = [classes for name, classes in _hints(cls) if name != "return"] + [(need,) for need in cls.needs]
    wanted = [classes for classes in dict.fromkeys(wanted) if classes[0] not in MAKERS]
    return sorted(wanted, key=lambda classes: getattr(classes[0], "kind", "") != "task")


def provides(cls: type[Component]) -> list[type]:
    """A component's own class, and that of the message that it makes."""
    return [cls, *(made for name, classes in _hints(cls) if name == "return" for made in classes)]


def unmet_need(cls: type[Component], present: Sequence[type[Component]]) -> tuple[type, ...] | None:
    """The first of a component's needs that none of the present ones meets."""
    provided = [made for other in present for made in provides(other)]
    for classes in needs(cls):
        maker = next((kind for message, kind in MAKERS.items() if issubclass(classes[0], message)), None)
        unstated = maker and any(other.kind == maker and len(provides(other)) == 1 for other in present)
        if not unstated and not any(issubclass(made, classes) for made in provided):
            return classes
    return None


class Misfit(InputError):
    """A part that needs what the scenario does not have."""

    def __init__(self, key: Key, part: Component, need: tuple[Any, ...], parts: Sequence[Component]) -> None:
        self.part, self.present = part, [type(other) for other in parts]
        kind = getattr(need[0], "kind", None) or next(k for m, k in MAKERS.items() if issubclass(need[0], m))
        instead = next((str(other) for other in parts if other.kind == kind), "this scenario")
        wanted = " or ".join(cls.__name__ for cls in need)
        self.lacks_hypothesis = kind in ("hypothesis", "features") and NoHypothesis in self.present
        article = "an" if re.match("[AEIOU]|[FHLMNRSX][A-Z]", wanted) else "a"
        super().__init__(f"{part} does not fit {instead}: it needs {article} {wanted}", key=key)

    def advise(self, registry: Registry) -> None:
        """Name the parts that would fit."""
        if self.lacks_hypothesis:
            self.remedy = "Add a 'hypothesis', such as {use: linear, features: NAME}."
            return
        offers = registry.of_kind(self.part.kind)
        fitting = sorted({offer.name for offer in offers if unmet_need(offer.thing, self.present) is None})
        self.remedy = (
            f"These fit: {', '.join(fitting)}." if fitting else f"No installed {self.part.kind} fits."
        )


def misfits(parts: Sequence[tuple[Key, Component]]) -> Iterator[Misfit]:
    """An error for each part whose needs are not met."""
    components = [part for _, part in parts]
    for key, part in parts:
        if need := unmet_need(type(part), [type(other) for other in components]):
            yield Misfit(key, part, need, components)
