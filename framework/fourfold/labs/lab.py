"""A lab is a folder of four files: handout.md, starter.py, scenario.yaml and checks.py."""

import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from fourfold.plugins.registry import Plugins, Registry
from fourfold.support.errors import InputError
from fourfold.support.files import make_folder, read_text, write_text

HANDOUT, STARTER, SCENARIO, CHECKS = "handout.md", "starter.py", "scenario.yaml", "checks.py"


@dataclass(frozen=True)
class Lab:
    """One lab, as its plugin ships it."""

    folder: Path

    def __post_init__(self) -> None:
        for name in (HANDOUT, STARTER, SCENARIO, CHECKS):
            if not (self.folder / name).is_file():
                raise InputError(f"this lab has no {name}", "Add it to the lab's folder.", file=self.folder)

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def file(self) -> str:
        """What the student's copy of the starter is called."""
        return f"my_{self.name.replace('-', '_')}.py"

    @cached_property
    def handout(self) -> str:
        return read_text(self.folder / HANDOUT)

    @property
    def title(self) -> str:
        """The handout's first line."""
        return self.handout.strip().partition("\n")[0].lstrip("# ")

    @cached_property
    def starter(self) -> str:
        return read_text(self.folder / STARTER)

    @cached_property
    def answer(self) -> str:
        """The name of the class that the student completes: the starter's last."""
        if not (names := re.findall(r"^class (\w+)", self.starter, re.M)):
            remedy = "Give it a component for the student to complete."
            raise InputError("the starter defines no class", remedy, file=self.folder / STARTER)
        return str(names[-1])

    def is_answered_in(self, source: str) -> bool:
        """Whether some code, which may be far from valid, defines the lab's class."""
        return bool(re.search(rf"^class +{self.answer}\b", source, re.M))


@dataclass(frozen=True)
class Handout:
    """A lab that has been handed out. A notebook shows its text."""

    text: str
    file: Path  # the one to edit

    def _repr_markdown_(self) -> str:
        return self.text

    def __str__(self) -> str:
        return self.text


def find_lab(name: str, registry: Registry) -> Lab:
    """The installed lab of this name."""
    return Lab(registry.find(registry.labs, "lab", name).resolve())


def installed_labs(registry: Registry) -> list[Lab]:
    """The installed labs, except any that has no starter."""
    return [Lab(offer.thing.resolve()) for offer in registry.labs if (offer.thing / STARTER).is_file()]


def start(name: str, folder: str | Path, *, plugins: Plugins = ()) -> Handout:
    """Put a lab's handout, starter and scenario in a folder. No file is ever overwritten."""
    lab, folder = find_lab(name, Registry.of(plugins)), Path(folder)
    texts = {HANDOUT: lab.handout, lab.file: lab.starter, SCENARIO: read_text(lab.folder / SCENARIO)}
    missing = {file: text for file, text in texts.items() if not os.path.lexists(folder / file)}
    for path in (folder / file for file in texts if file not in missing):
        if read_text(path) != texts[path.name]:
            raise InputError("this is already there, and may be your work", "Give another folder.", file=path)
    make_folder(folder)
    for file, text in missing.items():
        write_text(folder / file, text)
    return Handout(lab.handout, folder / lab.file)
