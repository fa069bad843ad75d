"""What compiling gains for the tutorial's Connect Four: plies of training for each second of CPU time."""

import importlib
import sys
import time
from pathlib import Path

import fourfold as ff

sys.path.insert(0, str(Path(__file__).parents[2] / "examples/connect-four"))
PLUGIN = importlib.import_module("connect_four")


def speed(scenario, depth, episodes):
    changes = {
        "agent.performance_element.depth": depth,
        "experience.episodes": episodes,
        "measures.vs_random": None,
    }
    run = ff.Run(ff.Scenario.load(scenario, set=changes, plugins=[PLUGIN]), threads=1)
    started = time.process_time()
    run.train()
    return run.clock.steps / (time.process_time() - started)


if __name__ == "__main__":
    speed("connect-four-compiled", 1, 20)  # load the kernels
    for depth, episodes in ((1, 400), (4, 20)):
        plain = speed("connect-four", depth, episodes)
        compiled = speed("connect-four-compiled", depth, 20 * episodes)
        print(f"depth {depth}: plain {plain:,.0f} plies/s, compiled {compiled:,.0f}: ×{compiled / plain:.0f}")
