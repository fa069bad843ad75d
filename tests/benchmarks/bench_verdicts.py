"""How often a sweep on one small file claims a difference that is not there, and finds one that is."""

import runpy
from pathlib import Path

from harness import LEFT, RIGHT

COLUMNS = {"Measured on": LEFT, "Seeds": RIGHT, "False claims": RIGHT, "Intervals that cover 0.5": RIGHT}
COLUMNS |= {"Real gap": RIGHT, "Gap found": RIGHT}
SIMULATION = runpy.run_path(str(Path(__file__).parents[1] / "framework/experiments" / "simulated_sweeps.py"))
COIN_FLIP_FILES, SIGNAL_FILES, SIGNAL = 1000, 200, 10.0


def rows(wanted):
    for design in filter(wanted, SIMULATION["DESIGNS"]):
        for seeds in (5, 30):
            false, covered, _ = SIMULATION["rates"](design, seeds, COIN_FLIP_FILES)
            found, _, gap = SIMULATION["rates"](design, seeds, SIGNAL_FILES, SIGNAL)
            yield [design, str(seeds), f"{false:.1%}", f"{covered:.1%}", f"{gap:.3f}", f"{found:.0%}"]
