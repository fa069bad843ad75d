"""From Mitchell's learner as printed to checkers-lms: the table and the picture in docs/checkers.md.

Run by hand: python tests/benchmarks/bench_textbook.py docs/images/checkers-textbook.svg
"""

import sys
from pathlib import Path

import numpy as np

import fourfold as ff
from fourfold.teaching.plots import render_plot

SEEDS = 10
MOVER = {"hypothesis.features.view": "mover"}
BOTH = {"agent.critic.side": "both"}
EXTEND = {"agent.performance_element.extend": True}
EXPLORE = {"agent.problem_generator.explore": 0.02}
OPENINGS = {"agent.problem_generator": "random-openings"}
BATCH = {"experience.batch": 64}
VARIANTS = {
    "as printed": {},
    "the mover's view": MOVER,
    "both colours' boards": BOTH,
    "capture extension": EXTEND,
    "exploration": EXPLORE,
    "random openings": OPENINGS,
    "batches": BATCH,
    "all six": MOVER | BOTH | EXTEND | OPENINGS | EXPLORE | BATCH,
}

if __name__ == "__main__":
    curves = {}
    for name, changes in VARIANTS.items():
        scenario = ff.Scenario.load("checkers-textbook", set=changes | {"measures.vs_material": None})
        runs = [ff.run(scenario, seed=seed, threads=1) for seed in range(SEEDS)]
        scores = np.array([run.curve.column("vs_random")[0] for run in runs])
        curves[name] = ff.Series(
            runs[0].curve.column("episodes")[0], scores.mean(0), scores.min(0), scores.max(0)
        )
        print(
            f"{name:<24}{scores[:, -1].mean():.3f} ({scores[:, -1].min():.3f} to {scores[:, -1].max():.3f})",
            flush=True,
        )
    shown = {"checkers-lms": curves["all six"], "checkers-textbook": curves["as printed"]}
    plot = ff.Plot(f"Mean and range of {SEEDS} seeds", "games", "score against random", shown)
    Path(sys.argv[1]).write_bytes(render_plot(plot))
