"""The parser's actions, and its inner loop.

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
    COMBINE,
    END,
    FIRST,
    FIRST_SPAN,
    HEAD,
    LABEL,
    LABEL_COUNT,
    LAST,
    MOST_LABELS,
    NEXT_WORD,
    NONE,
    PARTS,
    SHIFT,
    SIZE,
    SPAN_FIELDS,
    SPANS_SEEN,
    SPLIT,
    START,
    STATE_FIELDS,
    STOP,
    TAG,
    Lookup,
    Sampling,
    Symbols,
    Text,
)
from fourfold_language.tagging.kernels import DECODER, INT, Model
from fourfold_language.templates.kernels import TABLE, find_features

MASKS = types.boolean[:, ::1]
BOTTOM = SPANS_SEEN - 1  # the index of the stack's first span. Templates read empty ones below it
MOST_ACTIONS = 2 * (1 + MOST_LABELS)  # for each word
LONG_SPAN = 8  # spans of this many words or more have the same size


@helper
def start_sentence(stack: Ints, state: Ints, symbols: Symbols, start: int, end: int) -> int:
    """Start on a sentence, with its first word shifted. Return the top of the stack."""
    state[BEGIN], state[END], state[NEXT_WORD] = start, end, start
    return apply_action(SHIFT, 0, stack, BOTTOM - 1, state, symbols)


@helper
def apply_action(action: int, tags: int, stack: Ints, top: int, state: Ints, symbols: Symbols) -> int:
    """Change the stack and the state by an action. Return the new top of the stack."""
    if action == SHIFT:
        top, word = top + 1, state[NEXT_WORD]
        stack[top, START], stack[top, SPLIT], stack[top, HEAD], state[NEXT_WORD] = word, word, word, word + 1
        stack[top, FIRST], stack[top, LAST] = symbols[word, TAG], symbols[word, TAG]
    elif action == COMBINE:
        top -= 1
        left, right = stack[top], stack[top + 1]
        if left[LABEL] != NONE:
            left[FIRST], left[HEAD] = left[LABEL], right[START] - 1
        left[LAST] = right[LAST] if right[LABEL] == NONE else right[LABEL]
        left[SPLIT] = right[START]
    if action in (SHIFT, COMBINE):
        stack[top, LABEL], stack[top, LABEL_COUNT] = NONE, 0
        stack[top, SIZE] = min(state[NEXT_WORD] - stack[top, START], LONG_SPAN)
    elif action != STOP:
        stack[top, LABEL], stack[top, LABEL_COUNT] = tags + action, stack[top, LABEL_COUNT] + 1
    for span in range(SPANS_SEEN):
        for field in range(SPAN_FIELDS):
            state[FIRST_SPAN + span * SPAN_FIELDS + field] = stack[top - span, field]
    return top


@helper
def is_legal(action: int, stack: Ints, top: int, state: Ints) -> bool:
    """Whether an action can be taken now."""
    if action == SHIFT:
        return bool(state[NEXT_WORD] < state[END])
    if action == COMBINE:
        return top > BOTTOM
    if action == STOP:
        return bool(top == BOTTOM and state[NEXT_WORD] == state[END])
    return bool(stack[top, LABEL_COUNT] < MOST_LABELS)


@kernel(types.Tuple((OUT_INTS, OUT_INDICES, OUT_INTS, OUT_INTS, MASKS))(*DECODER, INT))
def parse(
    model: Model, parameters: Floats, settings: Floats, workspace_size: int,
    lookup: Lookup, text: Text, sampling: Sampling, tags: int, outputs: int,
) -> tuple[Ints, Indices, Ints, Ints, Bools]:  # fmt: skip
    """Take the best legal action until STOP. Return the rows, the actions, and what was legal."""
    (starts, symbols), (seeds, epsilon, temperature) = text, sampling
    width, most = len(lookup.templates), MOST_ACTIONS * len(symbols)
    rows, indices = np.zeros(most + 1, np.int64), np.empty(most * width, np.int32)
    actions, action_starts = np.empty(most, np.int64), np.zeros(len(starts), np.int64)
    legal, legal_actions = np.zeros((most, outputs), np.bool_), np.empty(outputs, np.int64)
    ones, values, scratch = np.ones(width), np.empty(workspace_size), np.empty((3, PARTS * width), np.int64)
    stack, state = np.full((BOTTOM + len(symbols), SPAN_FIELDS), NONE), np.empty(STATE_FIELDS, np.int64)
    stream, step = np.empty(1, np.int64), 0
    for sentence in range(len(seeds)):
        reseed(stream, seeds[sentence])
        top, action = start_sentence(stack, state, symbols, starts[sentence], starts[sentence + 1]), SHIFT
        while action != STOP:
            row, legal_count = indices[rows[step] :], 0
            count = find_features(lookup, symbols, state, scratch, row)
            model(parameters, settings, row, ones, count, values)
            for candidate in range(outputs - tags):
                if is_legal(candidate, stack, top, state):
                    legal[step, tags + candidate] = True
                    legal_actions[legal_count], values[legal_count] = candidate, values[tags + candidate]
                    legal_count += 1
            action = legal_actions[choose(values, legal_count, epsilon, temperature, stream)[0]]
            top = apply_action(action, tags, stack, top, state, symbols)
            actions[step], rows[step + 1] = action, rows[step] + count
            step += 1
        action_starts[sentence + 1] = step
    return rows[: step + 1], indices[: rows[step]], action_starts, actions[:step], legal[:step]


@kernel(types.Tuple((OUT_INTS, TABLE))(INT, INTS))
def brackets_of(tags: int, actions: Ints) -> tuple[Ints, Ints]:
    """Return where each sentence's brackets start, and the label, start and end of each bracket built."""
    brackets, starts = np.empty((len(actions), 3), np.int64), [0]
    stack, next_word, count = [0], 1, 0
    for action in actions:
        if action == SHIFT:
            stack.append(next_word)
            next_word += 1
        elif action == COMBINE:
            stack.pop()
        elif action == STOP:
            starts.append(count)
            next_word = 1
        else:
            brackets[count, 0], brackets[count, 1], brackets[count, 2] = tags + action, stack[-1], next_word
            count += 1
    return np.array(starts), brackets[:count]
