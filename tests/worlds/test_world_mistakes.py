"""A mistake in a user's environment, features, program or generator names its class, file and line."""

# ruff: noqa: E501

import re
from pathlib import Path

import pytest

HEAD = "import numpy as np\nimport fourfold as ff\nfrom fourfold_worlds import *\n"
TABLE = "Environment):\n    actions, states = 'lr', 2\n    def reset(self): return 0\n    def step(self, action): return "
REAL = TABLE.replace("states = 'lr', 2", "bounds = 'lr', [(0, 1)] * 2").replace("return 0", "return [0, 0]")
GENERATOR = "ff.ProblemGenerator):\n    def propose(self, count, hypothesis, lesson): return ff.Problems(seeds=self.seeds(count), "
FEATURES = "ff.Features):\n    width = 2\n    def rows(self, items): return "
PROGRAM = "AgentProgram):\n    def decide(self, percept, last_action): return "
RULE = """ff.Exploration):
    def choose(self, values, percept, rng): return 4
class Other(ff.ProblemGenerator):
    def propose(self, count, hypothesis, lesson): return ff.Problems(seeds=self.seeds(count), explore=Mine())"""
TILES = "task=mine hypothesis.features=tiles"


@pytest.mark.parametrize(
    ("body", "changes", "words"),
    [
        (TABLE + "Transition(2, 1.0)", "task=mine", "gave the percept 2"),
        (TABLE + "Transition(-1, 1.0)", "task=mine", "gave the percept -1"),
        (TABLE + "Transition(0.5, 1.0)", "task=mine", "gave the percept 0.5"),
        (TABLE + "Transition(1, np.nan)", "task=mine", "gave the reward nan"),
        (TABLE + "1, 0.0, True", "task=mine", "not Transition"),
        (REAL + "Transition([0.5], 1.0)", TILES, "each of `bounds`"),
        (REAL + "Transition([0.5, np.nan], 1.0)", TILES, "nan"),
        (GENERATOR + "starts=np.full(count, 10**8))", "agent.problem_generator=mine", "start at 100000000"),
        (GENERATOR + "starts=np.full(count, -1))", "agent.problem_generator=mine", "start at -1"),
        (FEATURES + "ff.Rows.from_dense(np.ones((len(items) - 1, 2)))", "hypothesis.features=mine", "`rows`"),
        (PROGRAM + "[1, 2, 3, 4, 5]", "agent.performance_element=mine", "each action"),
        (PROGRAM + "[1, np.nan, 3, 4]", "agent.performance_element=mine", "nan"),
        (RULE, "agent.problem_generator=other", "returned 4"),
    ],
    ids=lambda text: text[-24:],
)
def test_the_error_names_the_users_class_file_and_line(cli, body, changes, words):
    Path("mine.py").write_text(f"{HEAD}class Mine({body}\n", encoding="utf-8")
    settings = [f"--set={change}" for change in ["measures.value=null", *changes.split()]]
    status, _, err = cli("run", "grid-4x3", "--plugin", "mine.py", *settings)
    assert status == 1 and words in err
    assert re.search(r"class Mine, .*mine\.py, line 4\)", err)
