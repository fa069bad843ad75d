"""The checkers ladder: what each rung costs, its score against material, and its rating among the five."""

import json
import tempfile
from pathlib import Path

from harness import LEFT, RIGHT, figure, fourfold

from fourfold import open_agent
from fourfold.experiments import compare

COLUMNS = {"Scenario": LEFT, "What changes in the YAML": LEFT, "Games": RIGHT, "Training, s": RIGHT}
COLUMNS |= {"Score against material": LEFT, "Elo": LEFT}
RUNGS = {
    "checkers-lms": "",
    "checkers-td": "`lambda-return`, `depth: 2`, a falling rate",
    "checkers-samuel": "`features: samuel`, `limit: 100`, `lam: 0.7`",
    "checkers-mlp": "`mlp`, `backpropagation`",
    "checkers-strong": "`linear` and `lms` again, `features: patterns`, a discount",
}
# A round robin is played by the rules of the first tournament.
AT_FOUR_PLIES = "--set", "measures.vs_random.depth=4", "--set", "measures.vs_random.points=0"


def rows(wanted):
    with tempfile.TemporaryDirectory() as folder:
        runs = {name: Path(folder, name) for name in RUNGS if wanted(name)}
        results = {
            name: json.loads(fourfold("run", name, "--json", "--out", run, *AT_FOUR_PLIES).output)
            for name, run in runs.items()
        }
        ratings = next(table for table in compare(*runs.values()).exhibits if table.title == "Round robin")
        elo = {name: f"{rating} ({low} to {high})" for name, rating, low, high, *_ in ratings.rows}
        for name, run in runs.items():
            score = open_agent(run, set={"measures.vs_material.depth": 4}).measure("vs_material")
            games, seconds = results[name]["episodes"], results[name]["train_seconds"]
            scored = f"{score.value:.2f} ({score.low:.2f} to {score.high:.2f})"
            yield [f"`{name}`", RUNGS[name], f"{games:,}", figure(seconds), scored, elo[name]]
