"""The `fourfold` command: its subcommands, and how errors become exit statuses."""

import atexit
import gc
import io
import os
import sys
import traceback
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from fourfold.cli import authoring, catalogue, classroom, experiments, labs, preparing, running
from fourfold.display.terminal import remark, say
from fourfold.plugins.registry import Registry
from fourfold.support import compiling
from fourfold.support.errors import FourfoldError, InputError
from fourfold.support.interrupts import exiting_on_ctrl_c

COLLECT_AFTER = 400_000  # new objects: more than a small run imports. Python's own 700 slows every import
COMPILING = "Compiling kernels. This happens once; later runs start from the cache."
COMMANDS: dict[str, Callable[..., Any]] = {
    "run": running.run,
    "evaluate": running.evaluate,
    "predict": running.predict,
    "resume": running.resume,
    "list": catalogue.list_installed,
    "validate": catalogue.validate,
    "schema": catalogue.schema,
    "prepare": preparing.prepare,
    "explain": classroom.explain,
    "serve": classroom.serve,
    "lab": labs.app,
    "new": authoring.new,
    "check": authoring.check,
    "sweep": experiments.sweep,
    "compare": experiments.compare,
}


@exiting_on_ctrl_c()
def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Exit with 0 on success, 2 for bad input, 1 for a run that failed, and 130 on Ctrl-C."""
    gc.set_threshold(COLLECT_AFTER)
    atexit.register(gc.freeze)  # or Python's last collection would search every library before it exits
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # files and pipes, on any system
    compiling.announce = lambda: remark(COMPILING)
    files, rest = _take_plugins(sys.argv[1:] if arguments is None else arguments)
    try:
        registry = Registry(files)
        build_app(registry)([word for word in rest if word != "--debug"], prog_name="fourfold", obj=registry)
    except FourfoldError as error:
        if "--debug" in rest:
            remark("".join(traceback.format_exception(error)))
        for fault in error.each() if isinstance(error, InputError) else [error]:
            remark(f"error: {fault}")
        sys.exit(2 if isinstance(error, InputError) else 1)
    except BrokenPipeError:  # the reader has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(0)


def build_app(registry: Registry) -> typer.Typer:
    """The framework's commands, and those of the plugins."""
    app = typer.Typer(
        no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
    )
    app.callback()(_options)
    for name, command in COMMANDS.items():
        _add(app, name, command)
    for name in dict.fromkeys(offer.name for offer in registry.commands):
        offers = [offer for offer in registry.commands if offer.name == name]
        if len(offers) == 1 and name not in COMMANDS:
            _add(app, name, offers[0].thing)
            continue
        for offer in offers:
            _add(app, f"{offer.plugin}:{name}", offer.thing)
        if name not in COMMANDS:
            settings = {"allow_extra_args": True, "ignore_unknown_options": True}
            app.command(name, hidden=True, context_settings=settings)(_clash(registry, name))
    return app


def _add(app: typer.Typer, name: str, command: Callable[..., Any]) -> None:
    if isinstance(command, typer.Typer):
        app.add_typer(command, name=name)
    else:
        app.command(name)(command)


def _clash(registry: Registry, name: str) -> Callable[[], None]:
    def refuse() -> None:
        registry.find(registry.commands, "command", name)

    return refuse


def _take_plugins(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """Split off each --plugin FILE, wherever it stands: a plugin may add the very command that is called."""
    files, rest, remaining = [], [], iter(arguments)
    for argument in remaining:
        option, equals, value = argument.partition("=")
        if option == "--plugin":
            files.append(value if equals else next(remaining, ""))
        else:
            rest.append(argument)
    return files, rest


def _print_version(asked: bool) -> None:
    if asked:
        say(f"fourfold {version('fourfold')}")
        raise typer.Exit


def _options(
    plugin: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE.py", help="Load a Python file as a plugin. Any command takes this."),
    ] = None,
    debug: Annotated[
        bool,
        typer.Option("--debug", help="After an error, print Python's traceback. Any command takes this."),
    ] = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Learning agents with four swappable parts. Start with: fourfold list scenarios"""
