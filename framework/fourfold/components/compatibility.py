"""Whether parts fit each other. A component's type hints say which task, model and messages it needs."""

import inspect
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, get_args, get_type_hints

from fourfold.components.blame import place_of
from fourfold.components.component import Component
from fourfold.components.options import options_of
from fourfold.model.agent import Agent
from fourfold.model.defaults import NoHypothesis
from fourfold.model.features import Features, NoFeatures
from fourfold.model.hypothesis import Hypothesis, Model
from fourfold.model.immutable import Message
from fourfold.model.messages import MESSAGES
from fourfold.support.errors import InputError, Key

METHODS = ("setup", "fit", "propose", "perform", "assess", "learn", "measure", "observe")
MAKERS = dict(zip(MESSAGES, (role.replace("_", " ") for role in options_of(Agent)), strict=True))

Need = tuple[type, ...]  # the classes of component or of message that would do


@cache
def _hints(cls: type[Component]) -> list[tuple[str, Need]]:
    """Each parameter of a component's methods that names components or messages, with the classes allowed."""
    found = []
    for method in (method for name, method in inspect.getmembers(cls, inspect.isfunction) if name in METHODS):
        try:
            hints = get_type_hints(method)
        except (NameError, AttributeError, SyntaxError) as error:
            cause = f"a type hint of {cls.__name__}.{method.__name__} cannot be read ({error})"
            remedy = (
                "Hints say which parts fit together, so import each of their types at the top of the file."
            )
            raise InputError(cause, remedy, file=place_of(method) or None) from None
        for name, hint in hints.items():
            classes = get_args(hint) or (hint,)
            if all(inspect.isclass(one) and issubclass(one, Component | Message) for one in classes):
                found.append((name, classes))
    return found


def needs(cls: type[Component]) -> list[Need]:
    """What a component needs, with the task first."""
    wanted = [need for name, need in _hints(cls) if name != "return"] + [(one,) for one in cls.needs]
    wanted = [need for need in dict.fromkeys(wanted) if need[0] not in MAKERS]
    return sorted(wanted, key=lambda need: _kind_of(need) != "task")


def provides(cls: type[Component]) -> list[type]:
    """A component's own class, and that of the message that it makes."""
    return [cls, *(made for name, classes in _hints(cls) if name == "return" for made in classes)]


def unmet_need(cls: type[Component], present: Sequence[type[Component]]) -> Need | None:
    """The first of a component's needs that none of the present ones meets.

    If a role has no return type, the run checks its message instead: see `check_message`.
    """
    provided = [made for other in present for made in provides(other)]
    untyped = {other.kind for other in present if len(provides(other)) == 1}
    for need in needs(cls):
        checked_later = issubclass(need[0], Message) and _kind_of(need) in untyped
        if not checked_later and not any(issubclass(made, need) for made in provided):
            return need
    return None


def check_message(message: object, base: type[Message], readers: Sequence[Component]) -> None:
    """Insist that what a role returned is its message, and of the kind that each of the readers needs."""
    if not isinstance(message, base):
        raise TypeError(f"it returned {type(message).__name__}, not {base.__name__}")
    for reader in readers:
        for need in needs(type(reader)):
            if issubclass(need[0], base) and not isinstance(message, need):
                raise TypeError(f"it returned {type(message).__name__}, but {reader} needs {_named(need)}")


class Misfit(InputError):
    """A part that needs what the scenario does not have."""

    def __init__(self, key: Key, part: Component, need: Need, present: Sequence[Component]) -> None:
        self.part, self.present = part, [type(other) for other in present]
        self.lacks_hypothesis = issubclass(need[0], Hypothesis | Features) and NoHypothesis in self.present
        instead = next((str(other) for other in present if other.kind == _kind_of(need)), "this scenario")
        super().__init__(f"{part} does not fit {instead}: it needs {_named(need)}", key=key)

    def advise(self, installed: Sequence[type[Component]]) -> None:
        """Name the parts that would fit."""
        if self.lacks_hypothesis:
            self.remedy = "Add a 'hypothesis', such as {use: linear, features: NAME}."
        elif names := ", ".join(fitting(self.part.kind, installed, self.present)):
            self.remedy = f"These fit: {names}."
        else:
            self.remedy = f"No installed {self.part.kind} fits."


class MissingFeatures(Misfit):
    """A model that has been given no features."""

    def __init__(self, key: Key, present: Sequence[Component]) -> None:
        self.present = [type(other) for other in present]
        InputError.__init__(self, "this key is missing", "Add 'features'.", key=(*key, "features"))

    def advise(self, installed: Sequence[type[Component]]) -> None:
        names = [name for name in fitting(Features.kind, installed, self.present) if name != "none"]
        self.remedy += f" These fit: {', '.join(names)}." if names else ""


def fitting(kind: str, installed: Sequence[type[Component]], present: Sequence[type[Component]]) -> list[str]:
    """The names of the components of a kind whose needs are met. One whose hints cannot be read is not."""
    names = set()
    for cls in (cls for cls in installed if cls.kind == kind):
        with suppress(InputError):
            if unmet_need(cls, [*present, cls]) is None:
                names.add(cls.name)
    return sorted(names)


def misfits(parts: Sequence[tuple[Key, Component]]) -> Iterator[Misfit]:
    """An error for each part whose needs are not met.

    A hypothesis or role inside another component is that component's own business: it meets no need of the
    agent's parts, and a role inside a role gets its messages from its owner.
    """
    outer = [part for key, part in parts if not _is_inner(key, part)]
    features = {key[:-1] for key, part in parts if key[-1] == "features" and type(part) is not NoFeatures}
    for key, part in parts:
        if type(part) is not NoHypothesis and isinstance(part, Model) and features.isdisjoint((key, key[:1])):
            yield MissingFeatures(key, outer)
            return
    for key, part in parts:
        present = [other for _, other in parts] if _is_inner(key, part) else outer
        need = unmet_need(type(part), [type(other) for other in present])
        if need and not (_is_inner(key, part) and issubclass(need[0], Message)):
            yield Misfit(key, part, need, present)


def _is_inner(key: Key, part: Component) -> bool:
    if isinstance(part, Hypothesis):
        return key != ("hypothesis",)
    return part.kind in MAKERS.values() and key[:-1] != ("agent",)


def _kind_of(need: tuple[Any, ...]) -> str:
    """The kind of component that meets a need."""
    if issubclass(need[0], Component):
        return str(need[0].kind)
    return next((kind for message, kind in MAKERS.items() if issubclass(need[0], message)), "")


def _named(need: Need) -> str:
    names = " or ".join(cls.__name__ for cls in need)
    return f"{'an' if re.match('[AEIOU]|[FHLMNRSX][A-Z]', names) else 'a'} {names}"
