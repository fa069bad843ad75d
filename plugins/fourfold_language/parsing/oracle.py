"""The parser's dynamic oracle: the best action from any stack, given the gold tree."""

import numpy as np
from numba import types

from fourfold import Ints
from fourfold.kernels import INTS, helper, kernel
from fourfold_language.arrays import (
    BEGIN,
    CHAIN,
    COMBINE,
    END,
    FOCUS,
    HERE,
    LONGEST_CHAIN,
    MOVES,
    NONE,
    SHIFT,
    SPAN,
    START,
    STOP,
    Symbols,
)
from fourfold_language.parsing.kernels import BOTTOM, act, begin
from fourfold_language.tagging.kernels import INT
from fourfold_language.templates.kernels import SYMBOLS, TABLE


@helper
def oracle(brackets: Ints, found: int, tags: int, stack: Ints, top: int, focus: Ints) -> tuple[int, int]:
    """The action that loses no gold bracket still within reach, and another that is as good, or NONE.

    It holds after any mistake. `found` counts the gold labels that the top span has been given.
    """
    start, end = stack[top, START] - focus[BEGIN], focus[HERE] - focus[BEGIN]
    for bracket in range(len(brackets)):  # inner ones come first
        label, left, right = brackets[bracket, 0], brackets[bracket, 1], brackets[bracket, 2]
        if left == start and right == end:
            if found == 0 and stack[top, CHAIN] < LONGEST_CHAIN:
                return label - tags, NONE
            found -= 1
        elif left <= start and right >= end and starts_a_span(left + focus[BEGIN], stack, top):
            return towards(left < start, right > end)
    return towards(top > BOTTOM, focus[HERE] < focus[END])


@helper
def starts_a_span(place: int, stack: Ints, top: int) -> bool:
    while stack[top, START] > place:
        top -= 1
    return bool(stack[top, START] == place)


@helper
def towards(leftwards: bool, rightwards: bool) -> tuple[int, int]:
    """How to grow the top span towards a bracket that reaches further left, further right, or both."""
    if leftwards:
        return COMBINE, SHIFT if rightwards else NONE
    return SHIFT if rightwards else STOP, NONE


@kernel(types.Tuple((TABLE, TABLE))(INT, INTS, SYMBOLS, INTS, TABLE, INTS))
def advise(
    tags: int, starts: Ints, symbols: Symbols, bracket_starts: Ints, brackets: Ints, actions: Ints
) -> tuple[Ints, Ints]:
    """Before each action: the oracle's advice, and the focus. With no actions, follow the advice."""
    most = len(actions) or 2 * len(symbols) + len(brackets)
    advice, foci = np.empty((most, 2), np.int64), np.empty((most, FOCUS), np.int64)
    stack, focus = np.full((BOTTOM + len(symbols), SPAN), NONE), np.empty(FOCUS, np.int64)
    step = 0
    for sentence in range(len(starts) - 1):
        gold = brackets[bracket_starts[sentence] : bracket_starts[sentence + 1]]
        top, action, found = begin(stack, focus, symbols, starts[sentence], starts[sentence + 1]), SHIFT, 0
        while action != STOP:
            while len(gold) and gold[0, 2] < focus[HERE] - focus[BEGIN]:  # those that have closed are past
                gold = gold[1:]
            right, as_good = oracle(gold, found, tags, stack, top, focus)
            advice[step, 0], advice[step, 1] = right, as_good
            for entry in range(FOCUS):
                foci[step, entry] = focus[entry]
            action = actions[step] if len(actions) else right
            if action < MOVES:
                found = 0
            elif action == right:
                found += 1
            top = act(action, tags, stack, top, focus, symbols)
            step += 1
    return advice[:step], foci[:step]
