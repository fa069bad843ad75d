"""Making every check on a plugin's components."""

import copy
import tempfile
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, get_type_hints

from fourfold.checks.conformance import CHECKS, Blocked, Case, Failed
from fourfold.checks.hosts import Host, Hosts
from fourfold.checks.rehearsal import Rehearsal
from fourfold.components.blame import blamed
from fourfold.components.component import Component, Context
from fourfold.components.wiring import wire
from fourfold.model.task import Task
from fourfold.plugins.registry import Offer, Plugin, Registry, spelling
from fourfold.support.errors import FourfoldError, InputError, Unavailable, suggest

MOST_HOSTS = 4  # scenarios that are tried for one component
KEPT_REHEARSALS = 4  # neighbouring components often share one
Subject = Offer[type[Component]]


@dataclass(frozen=True)
class Result:
    """One check of one component.

    It is "blocked" if it cannot be made until another passes, and "skipped" without an extra or corpus.
    """

    component: str
    check: str
    status: Literal["passed", "failed", "blocked", "skipped"]
    scenario: str = ""  # where the component was tried
    expected: str = ""
    happened: str = ""
    mend: str = ""

    def __str__(self) -> str:
        head = f"{self.component}: {self.check} {self.status}"
        lines = f"expected: {self.expected}\nhappened: {self.happened}\nto mend:  {self.mend}"
        return f"{head}\n{textwrap.indent(lines, '    ')}" if self.status == "failed" else head


def check_name(check: Callable[..., None]) -> str:
    """What a check is called."""
    return spelling(check.__name__)


def added_checks(registry: Registry) -> list[tuple[type[Component], Callable[[Any], None]]]:
    """The checks that plugins add, each after the class that it is for."""
    checks = [check for some in registry.manager.hook.fourfold_checks() for check in some]
    return [(next(iter(get_type_hints(check).values())), check) for check in checks]


def subjects(target: Plugin, registry: Registry) -> list[Subject]:
    """The components of a class, a module, a Python file, or a plugin's or component's name."""
    if isinstance(target, type):
        return [registry.offer_of(target)]
    if isinstance(target, ModuleType):
        if not registry.manager.is_registered(target):
            registry.add(target)
        target = str(registry.manager.get_name(target))
    elif Path(target).suffix == ".py":
        registry.add(target)
        target = f"{Path(target).stem}.py" if registry.has(f"{Path(target).stem}.py") else Path(target).stem
    name, offers = spelling(Path(target).name), registry.components
    for plugin in registry.broken:
        if spelling(plugin) == name:
            registry.require(plugin)
    found = [offer for offer in offers if spelling(offer.plugin) == name] or [
        offer for offer in offers if name in (spelling(offer.name), spelling(f"{offer.plugin}:{offer.name}"))
    ]
    if found:
        return found
    if registry.has(str(target)):
        raise InputError(f"the plugin '{target}' has no components", "A package must export their classes.")
    remedy = suggest(name, {offer.plugin for offer in offers})
    remedy = f"Install it first: pip install -e ./{target}" if Path(target).is_dir() else remedy
    raise InputError(f"no plugin or component is called '{target}'", remedy)


def examine(
    offers: Sequence[Subject], registry: Registry, scenarios: Iterable[str | Path] = ()
) -> Iterator[list[Result]]:
    """The results for each component in turn, after those for its plugin's invalid scenarios."""
    with tempfile.TemporaryDirectory() as folder:
        hosts, rehearsals = Hosts(registry, Path(folder), scenarios), dict[str, Rehearsal]()
        for plugin, error in hosts.invalid:
            if plugin in {offer.plugin for offer in offers} and not isinstance(error, Unavailable):
                rule, mend = "Each scenario that a plugin ships is valid.", "Mend the file."
                yield [Result(f"plugin {plugin}", "scenarios-validate", "failed", "", rule, str(error), mend)]
        for offer in offers:
            host, rehearsal = _choose(hosts.of(offer), rehearsals, Path(folder))
            if host and rehearsal and isinstance(missing := rehearsal.plain.error, Unavailable):
                yield [Result(_title(offer), "runs", "skipped", host.scenario.name, happened=str(missing))]
                continue
            checks = [(check, partial(check, Case(offer.thing, rehearsal))) for check in CHECKS]
            checks += [
                (check, partial(_on_component, check, host, rehearsal))
                for cls, check in added_checks(registry)
                if issubclass(offer.thing, cls)
            ]
            yield [_result(offer, host, check, make) for check, make in checks]


def _choose(
    hosts: Iterator[Host], rehearsals: dict[str, Rehearsal], folder: Path
) -> tuple[Host | None, Rehearsal | None]:
    """The first that works. A fault in a scenario that was written for the component is the component's."""
    tried: list[tuple[Host, Rehearsal]] = []
    for host in islice(hosts, MOST_HOSTS):
        rehearsal = Rehearsal(host.scenario, folder, host.typed)
        rehearsal = rehearsals.setdefault(repr(rehearsal.scenario), rehearsal)
        for old in list(rehearsals)[:-KEPT_REHEARSALS]:
            if not rehearsals[old].refused:  # or a download would be tried again
                del rehearsals[old]
        if not rehearsal.plain.error or host.asked_for or not (host.adapted or rehearsal.refused):
            return host, rehearsal
        tried.append((host, rehearsal))
    missing = (pair for pair in tried if isinstance(pair[1].plain.error, Unavailable))
    return next(missing, min(tried, key=lambda pair: pair[1].refused, default=(None, None)))


def _on_component(check: Callable[[Any], None], host: Host | None, rehearsal: Rehearsal | None) -> None:
    """A task is set up alone, so that its faults can be named even if they stop every run."""
    if host is None or rehearsal is None:
        raise Blocked
    if rehearsal.last is not None:
        part = dict(rehearsal.last.scenario.components())[host.key]
    elif isinstance(part := dict(host.scenario.components())[host.key].replace(), Task):
        wire(part, Context(part, key=("task",))).load()
    else:
        raise Blocked
    with blamed(part, check_name(check)):
        try:
            return check(copy.copy(part))
        except Failed as error:
            failure = error
    raise failure


def _result(
    offer: Subject, host: Host | None, check: Callable[..., None], make: Callable[[], None]
) -> Result:
    result = partial(Result, _title(offer), check_name(check))
    scenario = "a variant of " * host.adapted + host.scenario.name if host else ""
    try:
        make()
    except Blocked:
        return result("blocked", scenario)
    except Failed as failure:
        return result("failed", scenario, _rule(check), failure.happened, failure.mend)
    except FourfoldError as error:
        return result("failed", scenario, _rule(check), str(error), "Mend that error.")
    return result("passed", scenario)


def _title(offer: Subject) -> str:
    return f"{offer.thing.kind} {offer.name}"


def _rule(check: Callable[..., None]) -> str:
    return " ".join((check.__doc__ or "").split())
