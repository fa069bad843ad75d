"""The scenarios that the page may open, and the only files that they may lead to."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from fourfold.plugins.registry import Registry
from fourfold.runs.saved_agent import AGENT
from fourfold.scenario.merge import apply_changes, find_scenario
from fourfold.scenario.read import Node, read_yaml
from fourfold.scenario.scenario import Scenario
from fourfold.support.errors import InputError, suggest

PATTERNS = ("*.y*ml", "*/*.y*ml")  # where the folder's own scenarios are looked for


class Library:
    """The shipped scenarios, and those in one folder."""

    def __init__(self, registry: Registry, folder: Path) -> None:
        self.registry, self.folder = registry, folder.resolve()
        self.roots = {self.folder, *(offer.thing.resolve().parent for offer in registry.scenarios)}

    def own(self) -> dict[str, Path]:
        """The folder's scenario files, by relative path."""
        found = sorted(path for pattern in PATTERNS for path in self.folder.glob(pattern) if path.is_file())
        named = {path.relative_to(self.folder).as_posix(): path for path in found if self._allows(path)}
        return {name: path for name, path in named.items() if not name.startswith(".")}

    def shipped(self) -> dict[str, Path]:
        """The plugins' scenarios, by name."""
        names = [offer.name for offer in self.registry.scenarios]
        return {
            offer.name if names.count(offer.name) == 1 else f"{offer.plugin}:{offer.name}": offer.thing
            for offer in sorted(self.registry.scenarios, key=lambda offer: offer.name)
        }

    def read(self, name: str, changes: Sequence[str] = ()) -> Node:
        """A scenario as it is written, with the page's changes."""
        files = self.shipped() | self.own()
        if name not in files:
            raise InputError(f"there is no scenario '{name[:100]}' here", suggest(name, files))
        return apply_changes(self._read(files[name]), changes)

    def build(self, node: Node) -> Scenario:
        """The scenario, checked, if it is one that the page can run."""
        scenario = Scenario.from_node(node, self.registry)
        self._confine_inputs(scenario, set())
        for key, part in scenario.components():
            if part.interactive:
                cause = f"{part} asks its questions in a terminal"
                raise InputError(cause, "Use `fourfold run`, or swap it for another.", key=key)
        return scenario

    def _read(self, path: Path) -> Node:
        """A file merged with all that it extends, each of which is checked before it is opened."""
        seen, link = set(), path
        while link.resolve() not in seen:  # a circle is for `Scenario.read` to refuse
            seen.add(self._confine(link))
            parent = read_yaml(link).entry("extends")
            if parent is None or not parent.text:
                break
            try:
                self._confine(link.parent / Path(parent.text).expanduser())
                link = find_scenario(parent.text, self.registry, link.parent)
            except InputError as error:
                raise parent.error(error.cause, error.remedy, ("extends",)) from None
        return Scenario.read(path, self.registry)[0]

    def _confine_inputs(self, scenario: Scenario, seen: set[Path]) -> None:
        for path in chain.from_iterable(scenario.paths().values()):
            if self._confine(path) in seen or not path.is_dir():
                continue
            seen.add(path.resolve())
            for inner in path.rglob("*"):
                if inner.is_symlink():
                    self._confine(inner)
            if (path / AGENT).is_file():  # a saved run, whose own scenario will be read
                self._confine_inputs(
                    Scenario.from_node(self._read(path / "scenario.yaml"), self.registry), seen
                )

    def _confine(self, path: Path) -> Path:
        if not self._allows(path):
            cause = f"{path} is outside the folder that the server was started in"
            raise InputError(cause, "Move it there, or start `fourfold serve` in a folder that holds it.")
        return path.resolve()

    def _allows(self, path: Path) -> bool:
        real = path.resolve()
        return any(real.is_relative_to(root) for root in self.roots)
