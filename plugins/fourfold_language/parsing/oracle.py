"""The parser's dynamic oracle: the best action from any stack, given the gold tree."""

import numpy as np
from numba import types

from fourfold import Ints
from fourfold.kernels import INTS, helper, kernel
from fourfold_language.arrays import (
    BEGIN,
    COMBINE,
    END,
    LABEL_COUNT,
    MOST_LABELS,
    MOVES,
    NEXT_WORD,
    NONE,
    SHIFT,
    SPAN_FIELDS,
    START,
    STATE_FIELDS,
    STOP,
    Symbols,
)
from fourfold_language.parsing.kernels import BOTTOM, apply_action, start_sentence
from fourfold_language.tagging.kernels import INT
from fourfold_language.templates.kernels import SYMBOLS, TABLE


@helper
def oracle(brackets: Ints, found: int, tags: int, stack: Ints, top: int, state: Ints) -> tuple[int, int]:
    """The action that loses no gold bracket still within reach, and another that is as good, or NONE.

    This is right even after a mistake. `found` counts the gold labels that the top span has been given.
    """
    start, end = stack[top, START] - state[BEGIN], state[NEXT_WORD] - state[BEGIN]
    for bracket in range(len(brackets)):  # inner ones come first
        label, left, right = brackets[bracket, 0], brackets[bracket, 1], brackets[bracket, 2]
        if left == start and right == end:
            if found == 0 and stack[top, LABEL_COUNT] < MOST_LABELS:
                return label - tags, NONE
            found -= 1
        elif left <= start and right >= end and starts_a_span(left + state[BEGIN], stack, top):
            return grow_span(left < start, right > end)
    return grow_span(top > BOTTOM, state[NEXT_WORD] < state[END])


@helper
def starts_a_span(place: int, stack: Ints, top: int) -> bool:
    """Whether a span on the stack starts here. If none does, no bracket can start here any more."""
    while stack[top, START] > place:
        top -= 1
    return bool(stack[top, START] == place)


@helper
def grow_span(leftwards: bool, rightwards: bool) -> tuple[int, int]:
    """How to grow the top span towards a bracket that reaches further left, further right, or both."""
    if leftwards:
        return COMBINE, SHIFT if rightwards else NONE
    return SHIFT if rightwards else STOP, NONE


@kernel(types.Tuple((TABLE, TABLE))(INT, INTS, SYMBOLS, INTS, TABLE, INTS))
def oracle_actions(
    tags: int, starts: Ints, symbols: Symbols, bracket_starts: Ints, brackets: Ints, actions: Ints
) -> tuple[Ints, Ints]:
    """Replay the parser's actions, and return the oracle's advice and the state before each one.

    If `actions` is empty, the oracle's own are taken, which builds the gold trees.
    """
    most = len(actions) or 2 * len(symbols) + len(brackets)
    advice, states = np.empty((most, 2), np.int64), np.empty((most, STATE_FIELDS), np.int64)
    stack, state = np.full((BOTTOM + len(symbols), SPAN_FIELDS), NONE), np.empty(STATE_FIELDS, np.int64)
    step = 0
    for sentence in range(len(starts) - 1):
        gold = brackets[bracket_starts[sentence] : bracket_starts[sentence + 1]]
        top, action, found = (
            start_sentence(stack, state, symbols, starts[sentence], starts[sentence + 1]),
            SHIFT,
            0,
        )
        while action != STOP:
            while len(gold) and gold[0, 2] < state[NEXT_WORD] - state[BEGIN]:  # skip brackets that have ended
                gold = gold[1:]
            right, as_good = oracle(gold, found, tags, stack, top, state)
            advice[step, 0], advice[step, 1] = right, as_good
            for entry in range(STATE_FIELDS):
                states[step, entry] = state[entry]
            action = actions[step] if len(actions) else right
            if action < MOVES:
                found = 0
            elif action == right:
                found += 1
            top = apply_action(action, tags, stack, top, state, symbols)
            step += 1
    return advice[:step], states[:step]
