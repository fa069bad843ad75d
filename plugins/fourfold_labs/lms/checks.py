"""Checks of the LMS rule. A wrong result is compared with what each usual mistake would give."""

import numpy as np

from fourfold import Feedback, Floats, Lesson, Rows
from fourfold.labs import Mistake, Work, check
from fourfold_labs.targets import reach, require

BUILT_IN = ["fourfold_learners.linear.lms.lms", "fourfold_learners.linear.regressor.LinearRegressor"]
WIDTH, DEFAULT_RATE = 7, 1e-4
MISTAKES = {  # each one's hint, and the credit that is left
    "sign": ("The sign is flipped: the weights move away from the target. The error is target - value.", 0.0),
    "bias": (
        "The bias is missing: weights[0] never moves. Its feature is 1, so update it like the rest.",
        0.5,
    ),
    "value": ("The bias is missing from the value: add weights[0] * features[0] to the sum.", 0.5),
    "both": ("The bias is missing, from the value and from the update. Start both at index 0.", 0.25),
    "recomputed": (
        "The error is recomputed between weights. Work it out once, before any weight changes.",
        0.5,
    ),
    "feature": ("Every weight moves by the same amount. Multiply each step by that weight's feature.", 0.0),
    "rate": ("The step is not multiplied by self.rate.", 0.25),
    "fixed": ("The rate is fixed at 1e-4. Use self.rate, which the scenario sets.", 0.5),
    "twice": ("The steps are twice too large: the 2 from the derivative is already in self.rate.", 0.5),
    "stale": (
        "Every error comes from the batch's first weights. Each example must see the latest ones.",
        0.5,
    ),
}


def expected_weights(
    start: Floats, boards: Floats, targets: Floats, rate: float, mistake: str = ""
) -> Floats:
    """The weights after these examples, by the rule or by one of `MISTAKES`."""
    weights, first = start.copy(), int(mistake in ("value", "both"))
    rate = {"sign": -rate, "rate": 1.0, "fixed": DEFAULT_RATE, "twice": 2 * rate}.get(mistake, rate)
    for t, target in zip(boards, targets, strict=True):
        seen = {"recomputed": weights, "stale": start}.get(mistake, weights.copy())
        for i in range(mistake in ("bias", "both"), WIDTH):
            weights[i] += rate * (1 if mistake == "feature" else t[i]) * (target - seen[first:] @ t[first:])
    return weights


def run_update(work: Work, count: int, rate: float) -> tuple[Floats, Floats, Floats, Floats, Lesson]:
    """Random weights, boards and targets; then the weights and the lesson that the student makes of them."""
    run = work.run({"agent.learning_element.rate": rate})
    start, targets = work.rng.uniform(1, 3, WIDTH), work.rng.uniform(150, 300, count)
    boards = np.column_stack([np.ones(count), work.rng.integers(2, 7, (count, WIDTH - 1))])
    run.hypothesis.parameters()[:] = start
    feedback = Feedback(rows=Rows.from_dense(boards), target=targets * work.rng.choice([-1, 1], count))
    lesson = run.agent.learning_element.learn(feedback, run.hypothesis)
    return start, boards, feedback.target, run.hypothesis.parameters(), lesson


def compare(work: Work, count: int) -> None:
    rate = float(work.rng.uniform(0.002, 0.004))
    start, boards, targets, weights, _ = run_update(work, count, rate)
    right = expected_weights(start, boards, targets, rate)
    if np.allclose(weights, right):
        return
    if np.array_equal(weights, start):
        raise Mistake("The weights did not change. Use `weights += ...`: `weights = ...` makes a new array.")
    for mistake, (hint, credit) in MISTAKES.items():
        if np.allclose(weights, expected_weights(start, boards, targets, rate, mistake)):
            raise Mistake(hint, credit)
    examples = "one training example" if count == 1 else f"{count} training examples"
    worst = int(np.argmax(np.abs(weights - right)))
    raise Mistake(
        f"After {examples} at rate {rate:.3g}, weights[{worst}] went from {start[worst]:.4g} to "
        f"{weights[worst]:.4g}, but rate * feature * error takes it to {right[worst]:.4g}."
    )


@check(3)
def one_example(work: Work) -> None:
    """One example moves each weight by rate * feature * error."""
    compare(work, 1)


@check(2)
def several_examples(work: Work) -> None:
    """Each example starts from the weights that the last one left."""
    compare(work, 6)


@check(2)
def reports_errors(work: Work) -> None:
    """The lesson holds the error from before the change."""
    start, boards, targets, weights, lesson = run_update(work, 1, 0.003)
    error, right = lesson.error[0], targets[0] - boards[0] @ start
    if np.isclose(error, right):
        return
    assert not np.isnan(error), "`update` returns nothing. End it with `return error`."
    assert not np.isclose(error, -right), "The error has the wrong sign. Return target - value."
    assert not np.isclose(error, targets[0] - boards[0] @ weights), "Return the error before the update."
    raise Mistake(f"The error should be target - value = {right:.4g}, and you report {error:.4g}.")


@check(3, seconds=8)
def learns_checkers(work: Work) -> str:
    """After 200 games it beats a random player."""
    require(work, one_example, several_examples, reports_errors)
    score = work.run({"measures.vs_random.points": 0}).train().scores["vs_random"].value
    return reach(score, floor=0.7, goal=0.9, what="It scores", advice="Does `learn` still call `update`?")
