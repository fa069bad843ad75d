"""Fourfold beside the best library for the same work. Each races_AREA.py runs both."""

import importlib
from pathlib import Path

from harness import LEFT, RIGHT, figure

COLUMNS = {"Work": LEFT, "Peer": LEFT, "Fourfold, s": RIGHT, "Peer, s": RIGHT, "Times as fast": RIGHT}
COLUMNS["What each achieved"] = LEFT


def rows(wanted):
    for area in sorted(file.stem for file in Path(__file__).parent.glob("races_*.py") if wanted(file.stem)):
        for race in importlib.import_module(area).races():
            times = map(figure, (race.ours, race.theirs, race.theirs / race.ours))
            yield [race.work, race.peer, *times, race.outcome]
