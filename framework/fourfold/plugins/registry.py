"""The registry: every plugin that loaded, every one that broke, and what they offer."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, Generic, NamedTuple, TypeVar

import pluggy

from fourfold.components.component import Component
from fourfold.model import defaults
from fourfold.model.features import NoFeatures
from fourfold.plugins.hooks import Hooks
from fourfold.plugins.loose import import_plugin
from fourfold.support.errors import InputError, last_line_in, suggest

T = TypeVar("T")
Plugin = str | Path | ModuleType | type[Component]  # a Python file, a module, or one class
FRAMEWORK = "fourfold"  # the plugin that offers the default parts


class Offer(NamedTuple, Generic[T]):
    """Something that a plugin offers under a name."""

    plugin: str
    name: str
    thing: T


def spelling(name: str) -> str:
    """A name without the differences that do not count: letter case, and hyphen, space or underscore."""
    return name.strip().lower().replace("_", "-").replace(" ", "-")


class Registry:
    """The installed plugins, and any more that the user names. Nothing else makes Fourfold load code."""

    def __init__(self, plugins: Iterable[Plugin] = ()) -> None:
        self.manager = pluggy.PluginManager("fourfold")
        self.manager.add_hookspecs(Hooks)
        self.components: list[Offer[type[Component]]] = []
        self.scenarios: list[Offer[Path]] = []
        self.labs: list[Offer[Path]] = []
        self.templates: list[Offer[Path]] = []
        self.commands: list[Offer[Callable[..., Any]]] = []
        self.broken: dict[str, str] = {}  # why each could not be loaded
        self.packages: dict[str, str] = {}  # the distribution behind each installed plugin
        self.files: dict[Path, list[Path]] = {}  # each loose plugin, and its source files
        self._register(FRAMEWORK, defaults)
        self.components.append(Offer(FRAMEWORK, NoFeatures.name, NoFeatures))
        name_of = cache(lambda distribution: distribution.name)  # reading it parses the whole README
        for entry in sorted(entry_points(group="fourfold"), key=lambda entry: (entry.name, entry.value)):
            name = entry.module if self.has(entry.name) else entry.name
            try:
                self._register(name, entry.load())
                self.packages[name] = name_of(entry.dist) if entry.dist else name
            except (Exception, SystemExit) as error:
                self.broken[name] = f"{type(error).__name__}: {error}"
        for plugin in plugins:
            self.add(plugin)

    @classmethod
    def of(cls, plugins: "Plugins") -> "Registry":
        """The installed plugins and these, unless they are a registry already."""
        return plugins if isinstance(plugins, Registry) else cls(plugins)

    def has(self, plugin: str) -> bool:
        """Whether a plugin of this name is loaded."""
        return self.manager.has_plugin(plugin)

    def add(self, plugin: Plugin) -> None:
        """Add a Python file, a module, or one component class."""
        if isinstance(plugin, ModuleType):
            self._register(plugin.__name__, plugin)
        elif not isinstance(plugin, type):
            self._add_file(Path(plugin))
        elif all(offer.thing is not plugin for offer in self.components):
            name = plugin.__module__.partition(".")[0]
            if not self.has(name):
                self.manager.register(SimpleNamespace(name=name), name)
            self.components.append(Offer(name, plugin.name, plugin))

    def _add_file(self, path: Path) -> None:
        if not path.is_file() or path.suffix != ".py":
            raise InputError(
                "there is no such Python file", "--plugin takes a path that ends in .py.", file=path
            )
        if path.resolve() in self.files:
            return
        try:
            loaded = {file for sources in self.files.values() for file in sources}
            module, sources = import_plugin(path.resolve(), loaded)
            self._register(f"{path.stem}.py" if self.has(path.stem) else path.stem, module)
        except (Exception, SystemExit) as error:
            line = last_line_in(str(path.resolve()), error)
            cause = f"the plugin failed to load: {type(error).__name__}: {error}"
            raise InputError(cause, file=path, line=line) from error
        self.files[path.resolve()] = sources

    def _register(self, name: str, module: Any) -> None:
        """Take all that a plugin offers or, if any of it fails, nothing."""
        try:
            self.manager.register(module, name)
            for caller in self.manager.get_hookcallers(module) or ():
                if not caller.has_spec():  # pluggy would ignore a misspelt hook
                    known = [hook for hook in vars(Hooks) if hook.startswith("fourfold_")]
                    raise InputError(f"unknown hook '{caller.name}'", suggest(caller.name, known))
            classes = self._ask(module, "fourfold_components", _classes_in(module))
            components = [Offer(name, cls.name, cls) for cls in classes if cls.kind]
            files = self._ask(module, "fourfold_scenarios", _scenarios_beside(module))
            scenarios = [Offer(name, Path(file).stem, Path(file)) for file in files]
            labs = [Offer(name, Path(lab).name, Path(lab)) for lab in self._ask(module, "fourfold_labs", ())]
            files = self._ask(module, "fourfold_templates", ())
            templates = [Offer(name, spelling(Path(file).stem), Path(file)) for file in files]
            commands = [Offer(name, *pair) for pair in self._ask(module, "fourfold_commands", {}).items()]
        except BaseException:
            if self.manager.get_plugin(name) is module:
                self.manager.unregister(module)
            raise
        self.components += components
        self.scenarios += scenarios
        self.labs += labs
        self.templates += templates
        self.commands += commands

    def _ask(self, module: Any, hook: str, default: Any) -> Any:
        """One plugin's answer to a hook, so that its faults stay its own."""
        answers = (impl for impl in getattr(self.manager.hook, hook).get_hookimpls() if impl.plugin is module)
        return next((impl.function() for impl in answers), default)

    def of_kind(self, kind: str) -> list[Offer[type[Component]]]:
        """The components of one kind, such as "critic"."""
        return [offer for offer in self.components if offer.thing.kind == kind]

    def component(
        self, kind: str, name: str, prefer: Iterable[str] = (), file: object = None
    ) -> type[Component]:
        """The component called `name` or `plugin:name`. In a clash, one from the `prefer` plugins wins."""
        offers = self.of_kind(kind)
        if not _matching(offers, name) and (other := _matching(self.components, name)):
            choices = suggest(name, {offer.name for offer in offers})
            raise InputError(f"'{name}' is of the kind '{other[0].thing.kind}', not '{kind}'", choices)
        return self.find(offers, kind, name, prefer, file)

    def find(
        self, offers: list[Offer[T]], what: str, name: str, prefer: Iterable[str] = (), file: object = None
    ) -> T:
        """The one offer of this name. A user's outranks Fourfold's, except in a shipped `file`."""
        found = _matching(offers, name)
        found = [offer for offer in found if offer.plugin in prefer] or found
        if len(found) > 1 and not any(one.thing == file and self._is_shipped(one) for one in self.scenarios):
            found = [offer for offer in found if not self._is_shipped(offer)] or found
        if len(found) > 1:
            claims = " and ".join(f"'{offer.plugin}'" for offer in found)
            choices = " or ".join(f"'{offer.plugin}:{offer.name}'" for offer in found)
            raise InputError(f"the plugins {claims} both claim the {what} '{name}'", f"Write {choices}.")
        if found:
            return found[0].thing
        if plugin := name.rpartition(":")[0]:
            self.require(plugin)
        remedy = suggest(name, {offer.name for offer in offers})
        if not self.files and not remedy.startswith("Did you mean"):
            remedy += " If it is in a Python file of yours, add --plugin FILE.py."
        broken = [
            f" The plugin '{plugin}' is broken, and may be its source: {why}"
            for plugin, why in self.broken.items()
        ]
        raise InputError(f"unknown {what} '{name[:100]}'", remedy + "".join(broken))

    def _is_shipped(self, offer: Offer[Any]) -> bool:
        return self.packages.get(offer.plugin) == FRAMEWORK

    def require(self, plugin: str) -> None:
        """Insist that a plugin is loaded."""
        if plugin in self.broken:
            raise InputError(
                f"the plugin '{plugin}' is broken: {self.broken[plugin]}", "Mend or reinstall it."
            )
        if plugin == "__main__" and not self.has(plugin):
            remedy = "Its classes were defined in a notebook or script. Pass them again: plugins=[MyClass]"
            raise InputError("the plugin '__main__' is missing", remedy)
        if not self.has(plugin):
            remedy = f"Install it or, if it is a loose file, add: --plugin {plugin.removesuffix('.py')}.py"
            raise InputError(f"the plugin '{plugin}' is missing", remedy)

    def offer_of(self, cls: type[Component]) -> Offer[type[Component]]:
        """Where a class comes from. One that no plugin offers is added."""
        self.add(cls)
        return next(offer for offer in self.components if offer.thing is cls)


Plugins = Registry | Iterable[Plugin]


def _matching(offers: list[Offer[T]], name: str) -> list[Offer[T]]:
    plugin, _, short = spelling(name).rpartition(":")
    return [
        offer for offer in offers if spelling(offer.name) == short and plugin in ("", spelling(offer.plugin))
    ]


def _classes_in(module: Any) -> Iterator[type[Component]]:
    for name, cls in vars(module).items():
        public = isinstance(cls, type) and Component in cls.__mro__ and not name.startswith("_")
        own = public and f"{cls.__module__}.".startswith(f"{module.__name__}.")
        if own and not cls.base and cls.__abstractmethods__.isdisjoint(vars(cls)):
            yield cls


def _scenarios_beside(module: Any) -> Iterator[Path]:
    for folder in getattr(module, "__path__", ()):
        yield from sorted(Path(folder).glob("*.yaml"))
