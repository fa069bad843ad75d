"""Find-S (Mitchell, Machine Learning, table 2.3).

An instance is the set of literals that are true of it, such as Sky = Sunny. A conjunction is the set of
literals that it requires. So the most specific one requires them all, and the most general requires none.
"""

from fourfold import Classification, InputError

LiteralSet = frozenset[int]
POSITIVE = 1
"""Of a task's two outputs, the one that the concept describes."""


# --8<-- [start:rule]
def covers(h: LiteralSet, x: LiteralSet) -> bool:
    """Whether the instance has every literal that the conjunction requires."""
    return h <= x


def find_s(h: LiteralSet, x: LiteralSet, positive: bool) -> LiteralSet:
    """Drop each literal that a positive example lacks. Ignore a negative example."""
    return h & x if positive else h
    # --8<-- [end:rule]


def check_two_classes(task: Classification) -> None:
    """Refuse a task that is not a concept, which each item either belongs to or does not."""
    if len(task.outputs) != 2:
        cause = f"a conjunction tells one class from the rest, but this task has {len(task.outputs)} classes"
        raise InputError(cause, "Use the task enjoy-sport, whose option 'positive' names that class.")
