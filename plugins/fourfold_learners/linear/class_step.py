"""How the driver applies a classifier's rule to one example."""

import numpy as np

from fourfold import helper
from fourfold_learners.arithmetic import Row, rule_out, squared_length
from fourfold_learners.driver import NO_ROOM, Example, Model, Rule
from fourfold_learners.linear.averaging.bands import room_for
from fourfold_learners.linear.averaging.kernels import add_row
from fourfold_learners.linear.class_weights import ClassWeights


@helper
def step(rule: Rule, model: Model, t: Row, example: Example) -> tuple[float, float, float]:
    """Score each class with the weights as they are now, and let the rule change them."""
    table, cells, counters, seen, setting, scores, steps = model
    if len(cells) and counters[0] + room_for(len(t.indices), len(scores)) > len(cells):
        return 0.0, NO_ROOM, 0.0
    scores[:], steps[:], counters[1] = 0.0, 0.0, 0
    if len(cells):
        add_row(cells, 0.0, t.indices, t.values, 0, len(t.indices), scores)
    else:
        for n in range(len(t.indices)):
            for k in range(len(scores)):
                scores[k] += table[np.uint64(t.indices[n]), k] * t.values[n]
    rule_out(scores, example.allowed, example.output)
    w = ClassWeights(table, cells, counters, seen + example.number, steps)
    error = rule(w, t, scores, example.output, example.weight, setting)
    moved = squared_length(steps)
    return error, moved * squared_length(t.values) if moved else 0.0, 0.0
