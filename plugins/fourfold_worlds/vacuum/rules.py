"""Condition-action rules, such as `if clean and open X then X`."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from fourfold import InputError, suggest
from fourfold_worlds.grid.maps import DIRECTIONS, beside
from fourfold_worlds.vacuum.memory import Memory
from fourfold_worlds.vacuum.percepts import FLOORS, WALL, Percept
from fourfold_worlds.vacuum.world import ACTIONS

ANY_WAY = "x"
SENSED = {"dirty", "clean", *FLOORS} | {f"{it} {way}" for it in ("open", WALL, *FLOORS) for way in DIRECTIONS}
REMEMBERED = {f"{it} {way}" for it in ("visited", "unvisited", "stalest") for way in DIRECTIONS}
FORM = "Write 'if CONDITION and not CONDITION then ACTION or ACTION', or 'otherwise ACTION'."


class Case(NamedTuple):
    """A rule with a direction put in for X. It holds if all of `true` are facts, and none of `false`."""

    true: frozenset[str]
    false: frozenset[str]
    actions: frozenset[str]


Rule = list[Case]


def sensed(percept: Percept) -> set[str]:
    """The conditions that a percept makes true."""
    facts = {"dirty" if percept.dirty else "clean", percept.floor}
    for way, thing in zip(DIRECTIONS, percept.around, strict=True):
        facts |= {f"{thing} {way}", f"{WALL if thing == WALL else 'open'} {way}"}
    return facts


def remembered(memory: Memory) -> set[str]:
    """The conditions that only a model can tell. The stalest neighbour is the one left alone for longest."""
    around = zip(DIRECTIONS, beside(memory.here), strict=True)
    times = {way: memory.visited.get(place, 0) for way, place in around if place in memory.floors}
    facts = {f"{'visited' if time else 'unvisited'} {way}" for way, time in times.items()}
    return facts | {f"stalest {way}" for way, time in times.items() if time == min(times.values())}


def match(rules: Sequence[Rule], facts: set[str]) -> tuple[int | None, set[str]]:
    """The number of the first rule that holds, and its actions. If none does, the agent waits."""
    for number, rule in enumerate(rules):
        if holding := [case.actions for case in rule if case.true <= facts and facts.isdisjoint(case.false)]:
            return number, set().union(*holding)
    return None, {"wait"}


def read_rules(texts: Sequence[str], known: Collection[str]) -> list[Rule]:
    """The option `rules`, which may use the `known` conditions."""
    rules = []
    for number, text in enumerate(texts):
        words = re.findall(r"[^\s,;.]+", text.lower())
        try:
            rules.append([_case(_facing(way, words), known) for way in DIRECTIONS])
        except InputError as error:
            raise InputError(error.cause, error.remedy, key=("rules", number)) from None
    return rules


def _facing(way: str, words: list[str]) -> list[str]:
    """A rule's words, with a direction for X."""
    return [way if word == ANY_WAY else word for word in words]


def _case(words: list[str], known: Collection[str]) -> Case:
    conditions, actions = _clauses(words)
    true = {condition for condition in conditions if not condition.startswith("not ")}
    false = {condition.removeprefix("not ") for condition in conditions if condition not in true}
    for condition in sorted(true | false):
        if condition not in known:
            raise _unknown(condition, known)
    for action in actions:
        if action not in ACTIONS:
            raise InputError(f"unknown action '{action[:60]}'", suggest(action, ACTIONS))
    return Case(frozenset(true), frozenset(false), frozenset(actions))


def _clauses(words: list[str]) -> tuple[list[str], list[str]]:
    """A rule's conditions and its actions."""
    match words:
        case ["if", *rest] | ["otherwise" | "else", "if", *rest] if rest.count("then") == 1:
            then = rest.index("then")
            return _split(rest[:then], "and"), _split(rest[then + 1 :], "or")
        case ["otherwise" | "else", *rest]:
            return [], _split(rest, "or")
    raise InputError("this is not a rule", FORM)


def _unknown(condition: str, known: Collection[str]) -> InputError:
    if condition in REMEMBERED:
        cause = f"'{condition.split()[0]}' needs memory, and a simple reflex agent has none"
        return InputError(cause, "Use the performance element 'model-based'.")
    if " or " in condition:
        return InputError("conditions cannot be joined by 'or'", "Write a rule for each.")
    return InputError(f"unknown condition '{condition[:60]}'", suggest(condition, known))


def _split(words: list[str], joiner: str) -> list[str]:
    """The phrases between the joining words."""
    phrases = [" ".join(group) for joins, group in groupby(words, joiner.__eq__) if not joins]
    if len(phrases) != words.count(joiner) + 1:
        raise InputError("a condition or an action is missing", FORM)
    return phrases
