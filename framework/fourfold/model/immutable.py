"""What makes a class a message: typed fields, which nobody can change once it is made."""

from dataclasses import dataclass, field
from typing import dataclass_transform

import numpy as np

from fourfold.model.rows import read_only


@dataclass_transform(frozen_default=True, kw_only_default=True, eq_default=False, field_specifiers=(field,))
class Message:
    """A subclass is a frozen dataclass whose arrays are read-only."""

    _has_own_init = False  # one that was written by hand, here or in a base class

    def __init_subclass__(cls) -> None:
        cls._has_own_init = cls._has_own_init or "__init__" in vars(cls)
        dataclass(cls, frozen=True, kw_only=True, eq=False, init=not cls._has_own_init)

    def __post_init__(self) -> None:
        fields = vars(self)
        for name, value in fields.items():
            if isinstance(value, np.ndarray):
                fields[name] = read_only(value)
