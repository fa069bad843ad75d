"""Each of the five agent programs in each kind of house."""

from harness import LEFT, RIGHT

import fourfold as ff

AGENTS = ("reflex", "model", "goal", "utility", "learning")
HOUSES = {"Open": "model", "Cluttered": "goal", "Dirty carpets": "utility", "Dirty tiles": "learning"}
COLUMNS = {"House": LEFT} | {agent.title(): RIGHT for agent in AGENTS}


def rows(wanted):
    for house in filter(wanted, HOUSES):
        task = ff.Scenario.load(f"vacuum-{HOUSES[house]}").task
        runs = (ff.run(ff.Scenario.load(f"vacuum-{agent}").replace(task=task)) for agent in AGENTS)
        yield [house, *(f"{run.scores['return'].value:.0f}" for run in runs)]
