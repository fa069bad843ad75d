"""The inner loops of the tagger, of the parser, and of the parser's oracle.

The parser (Cross and Huang, 2016) keeps a stack of spans that covers the words read so far:

    [NP last week] [NP IBM] [bought] | Lotus        shift:    the next word becomes a span
          s2          s1       s0                   combine:  s1 and s0 become one span
                                                    label:    s0 is a constituent; it may take several labels
"""

from collections.abc import Callable

import numpy as np
from numba import types

from fourfold import Bools, Floats, Indices, Ints
from fourfold.kernels import FLOATS, INTS, MODEL, OUT_INDICES, OUT_INTS, choose, helper, kernel, reseed
from fourfold_language.layout import (
    BEGIN,
    CHAIN,
    COMBINE,
    END,
    FIRST,
    FOCUS,
    HEAD,
    HEADER,
    HERE,
    LABEL,
    LAST,
    LONGEST_CHAIN,
    MOVES,
    NONE,
    SHIFT,
    SIZE,
    SPAN,
    SPANS_SEEN,
    SPLIT,
    START,
    STOP,
    TAG,
    Lookup,
    Symbols,
)
from fourfold_language.template_kernels import LOOKUP, SYMBOLS, TABLE, find

Model = Callable[[Floats, Floats, Indices, Floats, int, Floats], None]
INT, FLOAT, MASKS = types.int64, types.float64, types.boolean[:, ::1]
DECODER = (types.FunctionType(MODEL), FLOATS, FLOATS, INT, LOOKUP, INT, INTS, SYMBOLS, INTS, FLOAT, FLOAT)
BOTTOM = SPANS_SEEN - 1  # the stack's first span lies here, above empty ones for the focus to see
MOST_ACTIONS = 2 * (1 + LONGEST_CHAIN)  # for each word
LONG = 8  # spans of this many words or more have the same size


@kernel(types.Tuple((OUT_INTS, OUT_INDICES))(*DECODER, INTS))
def tag(
    model: Model, parameters: Floats, settings: Floats, room: int, lookup: Lookup, tags: int,
    starts: Ints, symbols: Symbols, seeds: Ints, epsilon: float, temperature: float, given: Ints,
) -> tuple[Ints, Indices]:  # fmt: skip
    """From left to right, fill the TAG column with the best tag, unless one is `given`. Return the rows."""
    width = len(lookup.templates)
    rows, indices = np.zeros(len(symbols) + 1, np.int64), np.empty(len(symbols) * width, np.int32)
    ones, values, scratch = np.ones(width), np.empty(room), np.empty((2, width), np.int64)
    focus, stream = np.full(FOCUS, NONE), np.empty(1, np.int64)
    for sentence in range(len(seeds)):
        reseed(stream, seeds[sentence])
        focus[BEGIN], focus[END] = starts[sentence], starts[sentence + 1]
        for here in range(focus[BEGIN], focus[END]):
            focus[HERE], row = here, indices[rows[here] :]
            count = find(lookup, symbols, focus, scratch, row)
            model(parameters, settings, row, ones, count, values)
            best, _ = choose(values, tags, epsilon, temperature, stream)
            symbols[here, TAG] = best if given[here] == NONE else given[here]
            rows[here + 1] = rows[here] + count
    return rows, indices[: rows[-1]]


@helper
def begin(stack: Ints, focus: Ints, symbols: Symbols, start: int, end: int) -> int:
    """Start on a sentence, with its first word shifted. Return the top of the stack."""
    focus[BEGIN], focus[END], focus[HERE] = start, end, start
    return act(SHIFT, 0, stack, BOTTOM - 1, focus, symbols)


@helper
def act(action: int, tags: int, stack: Ints, top: int, focus: Ints, symbols: Symbols) -> int:
    """Change the stack and the focus by an action. Return the new top of the stack."""
    if action == SHIFT:
        top, word = top + 1, focus[HERE]
        stack[top, START], stack[top, SPLIT], stack[top, HEAD], focus[HERE] = word, word, word, word + 1
        stack[top, FIRST], stack[top, LAST] = symbols[word, TAG], symbols[word, TAG]
    elif action == COMBINE:
        top -= 1
        left, right = stack[top], stack[top + 1]
        if left[LABEL] != NONE:
            left[FIRST], left[HEAD] = left[LABEL], right[START] - 1
        left[LAST] = right[LAST] if right[LABEL] == NONE else right[LABEL]
        left[SPLIT] = right[START]
    if action in (SHIFT, COMBINE):
        stack[top, LABEL], stack[top, CHAIN] = NONE, 0
        stack[top, SIZE] = min(focus[HERE] - stack[top, START], LONG)
    elif action != STOP:
        stack[top, LABEL], stack[top, CHAIN] = tags + action, stack[top, CHAIN] + 1
    for span in range(SPANS_SEEN):
        for field in range(SPAN):
            focus[HEADER + span * SPAN + field] = stack[top - span, field]
    return top


@helper
def is_legal(action: int, stack: Ints, top: int, focus: Ints) -> bool:
    """Whether an action can be taken now."""
    if action == SHIFT:
        return bool(focus[HERE] < focus[END])
    if action == COMBINE:
        return top > BOTTOM
    if action == STOP:
        return bool(top == BOTTOM and focus[HERE] == focus[END])
    return bool(stack[top, CHAIN] < LONGEST_CHAIN)


@kernel(types.Tuple((OUT_INTS, OUT_INDICES, OUT_INTS, OUT_INTS, MASKS))(*DECODER, INT))
def parse(
    model: Model, parameters: Floats, settings: Floats, room: int, lookup: Lookup, tags: int,
    starts: Ints, symbols: Symbols, seeds: Ints, epsilon: float, temperature: float, choices: int,
) -> tuple[Ints, Indices, Ints, Ints, Bools]:  # fmt: skip
    """Take the best legal action until STOP. Return the rows, the actions, and what was legal."""
    width, most = len(lookup.templates), MOST_ACTIONS * len(symbols)
    rows, indices = np.zeros(most + 1, np.int64), np.empty(most * width, np.int32)
    actions, action_starts = np.empty(most, np.int64), np.zeros(len(starts), np.int64)
    legal, options = np.zeros((most, tags + choices), np.bool_), np.empty(choices, np.int64)
    ones, values, scratch = np.ones(width), np.empty(room), np.empty((2, width), np.int64)
    stack, focus = np.full((BOTTOM + len(symbols), SPAN), NONE), np.empty(FOCUS, np.int64)
    stream, step = np.empty(1, np.int64), 0
    for sentence in range(len(seeds)):
        reseed(stream, seeds[sentence])
        top, action = begin(stack, focus, symbols, starts[sentence], starts[sentence + 1]), SHIFT
        while action != STOP:
            row, offered = indices[rows[step] :], 0
            count = find(lookup, symbols, focus, scratch, row)
            model(parameters, settings, row, ones, count, values)
            for option in range(choices):
                if is_legal(option, stack, top, focus):
                    legal[step, tags + option] = True
                    options[offered], values[offered] = option, values[tags + option]
                    offered += 1
            action = options[choose(values, offered, epsilon, temperature, stream)[0]]
            top = act(action, tags, stack, top, focus, symbols)
            actions[step], rows[step + 1] = action, rows[step] + count
            step += 1
        action_starts[sentence + 1] = step
    return rows[: step + 1], indices[: rows[step]], action_starts, actions[:step], legal[:step]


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
            found = 0 if action < MOVES else found + (action == right)
            top = act(action, tags, stack, top, focus, symbols)
            step += 1
    return advice[:step], foci[:step]


@kernel(types.Tuple((OUT_INTS, TABLE))(INT, INTS))
def brackets_of(tags: int, actions: Ints) -> tuple[Ints, Ints]:
    """The brackets that actions build, as output, start and end, with where each sentence's begin."""
    brackets, starts = np.empty((len(actions), 3), np.int64), [0]
    stack, here, count = [0], 1, 0
    for action in actions:
        if action == SHIFT:
            stack.append(here)
            here += 1
        elif action == COMBINE:
            stack.pop()
        elif action == STOP:
            starts.append(count)
            here = 1
        else:
            brackets[count, 0], brackets[count, 1], brackets[count, 2] = tags + action, stack[-1], here
            count += 1
    return np.array(starts), brackets[:count]
