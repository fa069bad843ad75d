"""Every shipped scenario: what it learns, and what that costs by each way of running it."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

from harness import LEFT, RIGHT, cold, figure, fourfold, in_python

from fourfold import Scenario, Score
from fourfold.plugins.registry import Registry

COLUMNS = dict.fromkeys(("Scenario", "Scores, before → after"), LEFT)
COLUMNS |= dict.fromkeys(("Training", "Python", "Command", "MB", "Cold", "10×", "10× MB"), RIGHT)


def rows(wanted):
    names = sorted(offer.name for offer in Registry().scenarios if wanted(offer.name))
    fourfold("prepare", *names)
    with ThreadPoolExecutor(os.cpu_count()) as pool:  # each run has one thread
        yield from pool.map(row, names)


def row(name):
    run = ("run", name, "--threads", 1, "--json")
    warm = fourfold(*run)
    result = json.loads(warm.output)
    limits = Scenario.load(name).experience.options()
    more = [f"--set=experience.{key}={10 * at}" for key, at in limits.items() if at and key != "batch"]
    tenfold = fourfold(*run, *more)
    wired = f"fourfold.Run(fourfold.Scenario.load({name!r})).set_up_measures()"
    scores = [
        f"{measure} {Score.text(score['before'])} → {Score.text(score['value'])}"
        for measure, score in result["measures"].items()
    ]
    figures = [result["train_seconds"], in_python(f"fourfold.run({name!r}, threads=1)", after=wired)]
    figures += [warm.seconds, warm.megabytes, cold(*run).seconds, tenfold.seconds, tenfold.megabytes]
    return [f"`{name}`", "<br>".join(scores), *map(figure, figures)]
