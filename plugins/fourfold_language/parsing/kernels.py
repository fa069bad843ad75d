"""The inner loops of the tagger and the parser.

The parser (Cross and Huang, 2016) keeps a stack of spans that covers the words read so far:

    [NP last week] [NP IBM] [bought] | Lotus        shift:    the next word becomes a span
          s2          s1       s0                   combine:  s1 and s0 become one span
                                                    label:    s0 is a constituent; it may take several labels
"""

import numpy as np
from numba import types

from fourfold import Bools, Floats, Indices, Ints
from fourfold.kernels import INTS, OUT_INDICES, OUT_INTS, choose, helper, kernel, reseed
from fourfold_language.arrays import (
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
    NONE,
    PARTS,
    SHIFT,
    SIZE,
    SPAN,
    SPANS_SEEN,
    SPLIT,
    START,
    STOP,
    TAG,
    Chance,
    Lookup,
    Symbols,
    Text,
)
from fourfold_language.tagging.kernels import DECODER, INT, MASKS, Model
from fourfold_language.templates.kernels import TABLE, find

BOTTOM = SPANS_SEEN - 1  # the stack's first span lies here, above empty ones for the focus to see
MOST_ACTIONS = 2 * (1 + LONGEST_CHAIN)  # for each word
LONG = 8  # spans of this many words or more have the same size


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
    model: Model, parameters: Floats, settings: Floats, room: int,
    lookup: Lookup, text: Text, chance: Chance, tags: int, outputs: int,
) -> tuple[Ints, Indices, Ints, Ints, Bools]:  # fmt: skip
    """Take the best legal action until STOP. Return the rows, the actions, and what was legal."""
    (starts, symbols), (seeds, epsilon, temperature) = text, chance
    width, most = len(lookup.templates), MOST_ACTIONS * len(symbols)
    rows, indices = np.zeros(most + 1, np.int64), np.empty(most * width, np.int32)
    actions, action_starts = np.empty(most, np.int64), np.zeros(len(starts), np.int64)
    legal, options = np.zeros((most, outputs), np.bool_), np.empty(outputs, np.int64)
    ones, values, scratch = np.ones(width), np.empty(room), np.empty((3, PARTS * width), np.int64)
    stack, focus = np.full((BOTTOM + len(symbols), SPAN), NONE), np.empty(FOCUS, np.int64)
    stream, step = np.empty(1, np.int64), 0
    for sentence in range(len(seeds)):
        reseed(stream, seeds[sentence])
        top, action = begin(stack, focus, symbols, starts[sentence], starts[sentence + 1]), SHIFT
        while action != STOP:
            row, offered = indices[rows[step] :], 0
            count = find(lookup, symbols, focus, scratch, row)
            model(parameters, settings, row, ones, count, values)
            for option in range(outputs - tags):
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
