"""The hooks that a plugin may implement. Most plugins need none."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import pluggy

from fourfold.components.component import Component
from fourfold.display.exhibits import Exhibit
from fourfold.model.immutable import Message

hookspec = pluggy.HookspecMarker("fourfold")
hook = pluggy.HookimplMarker("fourfold")
"""Marks a function in a plugin's module as one of the hooks."""


class Hooks:
    @hookspec
    def fourfold_components(self) -> Iterable[type[Component]]:
        """Announce components. Without this hook: every public component class of the plugin's module."""
        raise NotImplementedError

    @hookspec
    def fourfold_scenarios(self) -> Iterable[Path]:
        """Announce scenario files. Without this hook: every YAML file in the plugin's package folder."""
        raise NotImplementedError

    @hookspec
    def fourfold_labs(self) -> Iterable[Path]:
        """Announce labs for `fourfold lab`: each a folder, whose name is the lab's."""
        raise NotImplementedError

    @hookspec
    def fourfold_commands(self) -> Mapping[str, Callable[..., Any]]:
        """Add commands by name: each a function, or a `typer.Typer` with commands of its own."""
        raise NotImplementedError

    @hookspec
    def fourfold_templates(self) -> Iterable[Path]:
        """Announce kinds for `fourfold new`: each a Python file named after its kind, beside a YAML file.

        In both, `Starter` stands for the new class, and `starter` for the new name.
        """
        raise NotImplementedError

    @hookspec
    def fourfold_checks(self) -> Iterable[Callable[[Any], None]]:
        """Add checks to `fourfold check`: each a function that may raise `fourfold.checks.Failed`.

        It is given a component that is set up. Its parameter's type says which components it is for.
        """
        raise NotImplementedError

    @hookspec
    def fourfold_check_settings(self, component: type[Component], folder: Path) -> Mapping[str, Any] | None:
        """Give `fourfold check` options for a component whose defaults will not do.

        Any file that they name can be made in `folder`. Three more keys are allowed: `extends`, the
        scenario to try it in; `set`, changes to that; and `typed`, the user's answer whenever it asks.
        """

    @hookspec
    def fourfold_prepare(self) -> None:
        """For `fourfold prepare`: download whatever the plugin may need when there is no network."""

    @hookspec
    def fourfold_compare(self, settings: list[Any], rounds: int, plugins: Any) -> Iterable[Exhibit | str]:
        """Add exhibits to `fourfold compare`, or sentences to its conclusions.

        Each of `settings` is a `fourfold.experiments.Setting`. Run the saved agents of at most `rounds` seeds
        of each, and pass `plugins` on to `open_agent`.
        """
        raise NotImplementedError

    @hookspec
    def fourfold_observe(self, run: Any, message: Message) -> None:
        """Watch a run: called with each role's message. It must change nothing."""
