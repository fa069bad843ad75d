"""Every shipped scenario: what it learns, and what that costs. bench_deep.py has those that need torch."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

from harness import LEFT, RIGHT, figure, fourfold

from fourfold import Score
from fourfold.plugins.registry import Registry

COLUMNS = dict.fromkeys(("Scenario", "Scores, before → after"), LEFT)
COLUMNS |= dict.fromkeys(("Training", "Seconds", "MB"), RIGHT)


def rows(wanted):
    offers = [offer for offer in Registry().scenarios if offer.thing.parent.name != "deep"]
    names = sorted(offer.name for offer in offers if wanted(offer.name))
    fourfold("prepare", *names)
    with ThreadPoolExecutor(os.cpu_count()) as pool:  # each run has one thread
        yield from pool.map(row, names)


def row(name):
    run = fourfold("run", name, "--threads", 1, "--json")
    result = json.loads(run.output)
    scores = [
        f"{measure} {Score.text(score['before'])} → {Score.text(score['value'])}"
        for measure, score in result["measures"].items()
        if score["value"] is not None  # a table that is kept whole has no test score
    ]
    return [f"`{name}`", "<br>".join(scores), *map(figure, (result["train_seconds"], *run[:2]))]
