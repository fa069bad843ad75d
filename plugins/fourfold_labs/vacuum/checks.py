"""Checks of a vacuum agent. They drive a house of their own, so the agent has nothing but its percepts."""

from typing import Any, NamedTuple

import numpy as np

from fourfold.labs import Mistake, Work, check
from fourfold_labs.targets import reach
from fourfold_worlds import ACTIONS, NONE, PERCEPTS, Place, beside

BUILT_IN = ["fourfold_worlds.vacuum.memory.Memory"]
CORRIDORS = ("S.............\n", ".............S\n")  # a habit may happen to suit one
HOUSES = 40


class Step(NamedTuple):
    """One step, with what only the house knows."""

    action: str
    dirty: bool
    bumped: bool
    passed_by: bool  # it left for a visited square, or waited, with an unvisited one beside it


class House:
    """The lab's world, with one agent that is kept from episode to episode."""

    def __init__(self, work: Work, **options: Any) -> None:
        run = work.run({f"task.{name}": value for name, value in options.items()})
        self.world: Any = run.task
        self.agent: Any = run.agent.performance_element
        self.rng = work.rng

    def clean(self) -> list[Step]:
        """One episode."""
        world, steps, action = self.world, [], NONE
        percept, visited = world.begin(int(self.rng.integers(2**60))), set[Place]()
        for _ in range(world.max_steps):
            visited.add(here := world.here)
            dirty, action = PERCEPTS[percept].dirty, self.ask(percept, action)
            fresh = [place for place in beside(here) if place in world.floors and place not in visited]
            percept = world.step(action)[0]
            bumped = ACTIONS[action] not in ("suck", "wait") and world.here == here
            passed_by = bool(fresh) and not dirty and world.here not in fresh
            steps.append(Step(ACTIONS[action], dirty, bumped, passed_by))
        return steps

    def ask(self, percept: int, last_action: int) -> int:
        chosen = self.agent.program(PERCEPTS[percept], last_action)
        names = [chosen] if isinstance(chosen, str) else list(chosen or ())
        assert names, "The agent chose no action. With nothing left to do, return ['wait']."
        for name in names:
            assert name in ACTIONS, f"{name!r} is not an action. Choose from: {', '.join(ACTIONS)}."
        return int(self.rng.choice(sorted({ACTIONS.index(name) for name in names})))


@check(1)
def reflexes(work: Work) -> None:
    """It sucks up dirt, and never walks into a wall."""
    house = House(work)
    steps = [step for _ in range(5) for step in house.clean()]
    assert all(step.action == "suck" for step in steps if step.dirty), "It leaves a dirty square uncleaned."
    assert not any(step.bumped for step in steps), "It walks into walls. Look at percept.around first."


@check(3)
def remembers(work: Work) -> None:
    """It moves to an unvisited neighbour whenever there is one."""
    corridors = (House(work, map=corridor, dirt=0, max_steps=13) for corridor in CORRIDORS)
    if any(step.passed_by for corridor in corridors for step in corridor.clean()):
        raise Mistake(
            "In a bare corridor it turns back: it has no memory of the squares that it has visited."
        )
    house = House(work)
    if any(step.passed_by for step in house.clean()):
        raise Mistake(
            "In a house it loses track of where it is. Follow `last_action`: only the four moves change its "
            "place, and the first square counts as visited.",
            0.3,
        )
    if any(step.passed_by for _ in range(5) for step in house.clean()):
        raise Mistake("In a new house it still remembers the last one. Start afresh in `new_house`.", 0.6)


@check(3)
def finishes(work: Work) -> None:
    """It finds its way out of dead ends, cleans everything, and then waits."""
    house = House(work, obstacles=0.3, max_steps=250)
    for _ in range(5):
        steps = house.clean()
        assert not house.world.dirty, (
            "Dirt is left after 250 steps. At a dead end, go back to a square with an unvisited neighbour."
        )
        if steps[-1].action != "wait":
            raise Mistake(
                "The house is clean, but it keeps moving, which costs 1 a step. Return ['wait'].", 0.6
            )


@check(3)
def cleans(work: Work) -> str:
    """In 100 steps it cleans far more than a reflex agent."""
    house, shares = House(work), []
    for _ in range(HOUSES):
        steps = house.clean()
        sucked = sum(step.dirty and step.action == "suck" for step in steps)
        shares.append((sucked, sucked + len(house.world.dirty)))
    cleaned, dirt = np.sum(shares, axis=0)
    advice = "A reflex agent cleans about half. Waste fewer moves on squares that you have seen."
    return reach(
        cleaned / dirt, floor=0.6, goal=0.88, what="The part of the dirt that it cleans is", advice=advice
    )
