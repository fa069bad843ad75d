"""Classes whose typed fields are their YAML options. Validation, schema and help all read those fields."""

import copy
import inspect
import re
import reprlib
from abc import ABCMeta
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    Self,
    cast,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from fourfold.support.errors import InputError, raise_all, suggest

Count = Annotated[int, Field(ge=1, le=10**15)]
"""The type of an option that is a whole number, from 1."""
Positive = Annotated[float, Field(gt=0)]
"""The type of an option that is a number above 0."""
NonNegative = Annotated[float, Field(ge=0)]
"""The type of an option that is a number, from 0."""
Probability = Annotated[float, Field(ge=0, le=1)]
"""The type of an option that is a number from 0 to 1."""

Audience = Literal["all", "critic", "measures"]
REQUIRED: Any = inspect.Parameter.empty
CHECKING = ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False, coerce_numbers_to_str=True)


@dataclass
class Derived:
    """Stands in for an attribute that has not been set, or that a view of the task leaves out."""

    default: Any
    seen_by: Audience

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is None:
            return self
        if self.seen_by != "all":
            raise AttributeError(f"only the {self.seen_by} may see the task's '{self.name}'")
        if self.default is REQUIRED:
            raise AttributeError(f"{owner.__name__}.{self.name} is not set until a run sets the component up")
        return self.default


def derived(default: Any = REQUIRED, *, seen_by: Audience = "all", init: Literal[False] = False) -> Any:
    """Declare a typed attribute that is no option. On a task, `seen_by` hides it from everyone else."""
    return Derived(default, seen_by)


def types_in(hint: Any) -> Iterator[Any]:
    """A type hint and all that it is made of."""
    yield hint
    for part in get_args(hint):
        yield from types_in(part)


@dataclass
class Option:
    """One typed field."""

    name: str
    hint: Any
    default: Any

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(tuple[self.hint], config=CHECKING)  # type: ignore[name-defined]

    @cached_property
    def nested(self) -> "type[Options] | None":
        """The class of the options that this one holds, such as a hypothesis's features."""
        classes = (part for part in types_in(self.hint) if isinstance(part, ABCMeta))
        return next((cls for cls in classes if issubclass(cls, Options)), None)

    def accepts(self, kind: object) -> bool:
        return any(part is kind for part in types_in(self.hint))

    def check(self, value: Any) -> Any:
        """The value, converted to the option's type."""
        if isinstance(value, bool) and not (self.accepts(bool) or self.accepts(Any)):
            raise InputError(
                f"{str(value).lower()} is not allowed", "It is no yes-or-no option.", key=self.name
            )
        try:
            return self.adapter.validate_python((value,))[0]
        except ValidationError as error:
            raise self._explain(error) from None

    def _explain(self, error: ValidationError) -> InputError:
        details = error.errors()
        first = details[0]
        key = (self.name, *first["loc"][1:])
        if isinstance(own := first.get("ctx", {}).get("error"), InputError):
            own.key = (*key, *own.key)
            return own
        if len(details) > 1 and first["input"] is details[1]["input"]:  # no branch of a union took it
            key = key[:-1]
        wanted = [detail["msg"] for detail in details if detail["input"] is first["input"]]
        rules = dict.fromkeys(text.removeprefix("Value error, ").split(", unable")[0] for text in wanted)
        remedy = ", or ".join(rule.removeprefix("Input should be ") for rule in rules)
        remedy = f"Give {remedy}" if wanted[0].startswith("Input should be ") else remedy
        remedy = re.sub("^Give (greater|less)", r"Give a number \1", remedy).replace("dictionary", "mapping")
        return InputError(f"{reprlib.repr(first['input'])} is not allowed", f"{remedy}.", key=key)


@cache
def options_of(cls: type) -> dict[str, Option]:
    """A class's options, by name."""
    return {
        name: Option(name, hint, getattr(cls, name, REQUIRED))
        for name, hint in get_type_hints(cls, include_extras=True).items()
        if not name.startswith("_")
        and ClassVar not in (hint, get_origin(hint))
        and not any(isinstance(vars(base).get(name), Derived) for base in cls.__mro__)
    }


def unknown_key(cls: type, key: str, also: Iterable[str] = ()) -> InputError:
    """The refusal of a key that is none of a class's options, with the likeliest remedy."""
    options = options_of(cls)
    above = [name for name, option in options.items() if option.nested and key in options_of(option.nested)]
    if ":" in key:
        remedy = "Put a space after the colon."
    elif key.isdigit():
        remedy = "In braces a comma ends a value: write numbers with a decimal point and no commas."
    elif len(above) == 1:
        remedy = f"Did you mean '{above[0]}.{key}'?"
    elif isinstance(vars(cls).get(key), float | int) and key not in ("base", *get_type_hints(cls)):
        remedy = f"To make it an option, give it a type, as in `{key}: float = ...`"
    else:
        remedy = suggest(key, [*options, *also] if options else ())
    return InputError("unknown key", remedy, key=key)


@cache
def option_help(cls: type) -> dict[str, str]:
    """Each option's help: the string that follows its field in the source."""
    found = {name: text for base in reversed(cls.__bases__) for name, text in option_help(base).items()}
    if not (own := [name for name in inspect.get_annotations(cls) if name in options_of(cls)]):
        return found
    if not inspect.get_annotations(cls):
        return found
    # pydantic reads these strings only for its own kinds of class, so it gets one that points to this source
    twin = cast(Any, TypedDict)("twin", dict.fromkeys(own, Any))
    twin.__module__, twin.__qualname__ = cls.__module__, cls.__qualname__
    twin.__firstlineno__ = vars(cls).get("__firstlineno__", 1)
    twin.__pydantic_config__ = ConfigDict(use_attribute_docstrings=True)
    fields = TypeAdapter(twin).json_schema()["properties"].items()
    return found | {
        name: " ".join(one["description"].split()) for name, one in fields if "description" in one
    }


def summary(cls: type) -> str:
    """The first paragraph of a class's own docstring."""
    return " ".join(inspect.cleandoc(cls.__doc__ or "").partition("\n\n")[0].split())


@dataclass_transform(kw_only_default=True, eq_default=False, field_specifiers=(derived,))
class Options(metaclass=ABCMeta):  # noqa: B024
    """A record of typed options, checked when it is made."""

    def __init__(self, **given: Any) -> None:
        options = options_of(type(self))
        faults = [unknown_key(type(self), key) for key in given if key not in options]
        for name, option in options.items():
            try:
                if name in given:
                    setattr(self, name, option.check(given[name]))
                elif option.default is REQUIRED:
                    raise InputError("this key is missing", f"Add '{name}'.", key=name)
                else:
                    setattr(self, name, _afresh(option.default))
            except InputError as fault:
                faults.append(fault)
        raise_all(faults)
        self.validate()

    @classmethod
    def earlier_defaults(cls) -> dict[str, Any]:
        """For options that were added later: the values that keep a stored scenario's meaning."""
        return {}

    def validate(self) -> None:  # noqa: B027
        """Check what types cannot say, and raise `InputError(cause, remedy, key=option)`."""

    def options(self) -> dict[str, Any]:
        """The options' values, by name."""
        return {name: getattr(self, name) for name in options_of(type(self))}

    def replace(self, **changes: Any) -> Self:
        """A new, unused copy with some options changed."""
        return type(self)(**_afresh(self.options() | changes))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in self.options().items())})"


def _afresh(value: Any) -> Any:
    if isinstance(value, Options):
        return value.replace()
    if isinstance(value, dict):
        return {key: _afresh(part) for key, part in value.items()}
    return [_afresh(part) for part in value] if isinstance(value, list) else copy.copy(value)
