"""The checkers ladder: what each rung costs, its score against material, and its rating among the five."""

import json
import tempfile
from pathlib import Path

from harness import LEFT, RIGHT, figure, fourfold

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
CHANGES = "vs_random.depth=4", "vs_random.points=0", "vs_material.depth=4", "vs_material.points=0"
AT_FOUR_PLIES = [f"--set=measures.{change}" for change in CHANGES]


def rows(wanted):
    with tempfile.TemporaryDirectory() as folder:
        runs = {name: Path(folder, name) for name in RUNGS if wanted(name)}
        results = {
            name: json.loads(fourfold("run", name, "--json", "--out", run, *AT_FOUR_PLIES).output)
            for name, run in runs.items()
        }
        ratings = next(table for table in compare(*runs.values()).exhibits if table.title == "Round robin")
        elo = {name: f"{rating} ({low} to {high})" for name, rating, low, high, *_ in ratings.rows}
        for name, result in results.items():
            score = "{value:.2f} ({low:.2f} to {high:.2f})".format(**result["measures"]["vs_material"])
            games, seconds = result["episodes"], result["train_seconds"]
            yield [f"`{name}`", RUNGS[name], f"{games:,}", figure(seconds), score, elo[name]]
