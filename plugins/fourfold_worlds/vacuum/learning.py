"""What the learning vacuum agent adds: features to describe a square, and a critic to say what was on it."""

import copy
from collections.abc import Iterator, Mapping
from dataclasses import replace

from fourfold import Critic, Exhibit, Features, Feedback, Hypothesis, State
from fourfold_worlds.trace import NONE, SCORE_MEANING, Steps
from fourfold_worlds.vacuum.memory import Memory
from fourfold_worlds.vacuum.percepts import FLOORS, PERCEPTS
from fourfold_worlds.vacuum.world import Vacuum


class FloorKind(Features):
    """One feature for each kind of floor, which is 1 for the kind that the agent stands on."""

    needs = (Vacuum,)
    names = FLOORS

    def extract(self, item: int) -> Mapping[int, float]:
        return {self.names.index(PERCEPTS[item].floor): 1.0}


class DirtFound(Critic):
    """On the first visit to each square, the target is 1 if it was dirty and 0 if not.

    Later visits are left out: the agent's own cleaning says nothing about where dirt gathers.
    """

    score_meaning = SCORE_MEANING

    def setup(self, task: Vacuum) -> None:
        self.memory = Memory()

    def assess(self, trace: Steps, hypothesis: Hypothesis) -> Feedback:
        rows = []
        for episode in trace:
            action = episode.earlier[-1] if episode.earlier else NONE
            for step in episode:
                if self.memory.update(PERCEPTS[trace.percepts[step.row]], action):
                    rows.append(step.row)
                action = step.action
        found = trace.percepts[rows]
        dirty = [PERCEPTS[percept].dirty for percept in found]
        return Feedback(rows=trace.rows, row=rows, target=dirty, item=found, score=trace.score)

    def explain(
        self, trace: Steps, feedback: Feedback, example: int, hypothesis: Hypothesis
    ) -> Iterator[Exhibit]:
        """The square, as the agent first sensed it."""
        dirty, floor, _ = PERCEPTS[feedback.item[example]]
        title = f"A first visit: this {floor} was {'dirty' if dirty else 'clean'}, so the target is {dirty:d}"
        yield replace(self.context.task.draw(feedback.item[example]), title=title)

    def state(self) -> State:
        return {name: copy.copy(value) for name, value in vars(self.memory).items()}

    def restore(self, state: State) -> None:
        vars(self.memory).update(state)
