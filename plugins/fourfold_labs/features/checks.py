"""Checks of a student's checkers features, which end in a match against Mitchell's."""

import numpy as np

from fourfold import Diverged, Floats, Run
from fourfold.labs import Mistake, Work, check
from fourfold_checkers import Mitchell
from fourfold_games import Engine, Search
from fourfold_labs.targets import reach

ALLOWED = ["mitchell"]
BOARDS, GAMES = 2000, 2000
FEWEST_NEW = 4
LONGEST_ROW = 5000  # |t|², which the scenario's first rate of 3e-4 keeps stable


def sample(work: Work) -> tuple[list[str], Floats, Floats]:
    """The student's names, and their rows and Mitchell's for boards from random games."""
    run = work.run()
    boards = Engine(run.context.task).wander(
        work.rng.integers(80, size=BOARDS), work.rng.integers(2**60, size=BOARDS)
    )
    features = run.hypothesis.features
    names = [features.name_of(number) for number in range(features.width)]
    try:
        rows = features.rows(boards)
    except ValueError as error:  # rows must be finite
        raise Mistake(f"{error}. Does a feature divide by a count that can be 0?") from None
    return names, rows.to_dense(), Mitchell().rows(boards).to_dense()


@check(2)
def informative(work: Work) -> None:
    """At least four features say something new, and none is too large for LMS."""
    names, rows, known = sample(work)
    assert (rows**2).sum(axis=1).max() <= LONGEST_ROW, (
        f"'{names[int(np.abs(rows).max(axis=0).argmax())]}' reaches {np.abs(rows).max():.3g}, too large "
        "for LMS to stay stable. Scale it down; if it is a set of squares, `count` it."
    )
    idle, new = [], 0
    for name, column in zip(names, rows.T, strict=True):
        if np.linalg.matrix_rank(wider := np.column_stack([known, column])) > known.shape[1]:
            known, new = wider, new + 1
        elif name not in Mitchell.names:
            why = "is constant" if np.ptp(column) == 0 else "is a weighted sum of other features"
            idle.append(f" '{name}' {why}, so it adds nothing to a linear hypothesis.")
    assert new >= FEWEST_NEW, f"You have {new} new features, and need {FEWEST_NEW}.{''.join(idle[:3])}"


def trained(work: Work, features: str) -> Run:
    try:
        return work.run({"hypothesis.features": features, "measures.vs_material": None}).train()
    except Diverged:
        raise Mistake("The weights diverged: some feature is too large. Scale it down.") from None


@check(8, seconds=10)
def beats_mitchell(work: Work) -> str:
    """Trained alike, your features beat Mitchell's in a match of 2,000 games."""
    own, rival = trained(work, "my-features"), trained(work, "mitchell")
    search = own.agent.performance_element
    assert isinstance(search, Search)
    openings = search.engine.wander(np.full(GAMES // 2, 4), work.rng.integers(2**60, size=GAMES // 2))
    match = search.engine.play(
        search.player(own.hypothesis.read_only()),
        search.player(rival.hypothesis.read_only()),
        seeds=work.rng.integers(2**60, size=GAMES),
        starts=np.repeat(openings, 2),
        sides=np.arange(GAMES) % 2,
    )
    advice = "Mitchell's counts do not know where the pieces stand: describe that, for both sides."
    return reach(match.score, floor=0.53, goal=0.58, what="They score", advice=advice)
