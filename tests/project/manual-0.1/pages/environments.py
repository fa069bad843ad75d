import fourfold as ff
from fourfold_worlds import Environment, Transition


class Bandit(Environment):
    """Slot machines whose mean payouts are unknown."""

    arms: ff.Count = 10
    """How many machines there are."""

    def setup(self, task):
        self.actions = [f"arm {number}" for number in range(self.arms)]
        self.states = 1
        self.means = self.rng.normal(size=self.arms)

    def reset(self):
        return 0

    def step(self, action):
        return Transition(percept=0, reward=self.rng.normal(self.means[action]), ended=True)


changes = {"task": Bandit, "measures.value": None, "agent.problem_generator": "rarely-tried"}
run = ff.run("grid-4x3", set=changes)
assert run.predict("0") == [f"arm {run.task.means.argmax()}"]


import fourfold as ff
from fourfold_worlds import Steps


class MyQLearning(ff.Critic):
    """One-step Q-learning."""

    def assess(self, trace: Steps, hypothesis):
        q, discount, targets = hypothesis.predict(trace.rows), self.context.task.discount, []
        for episode in trace:
            for step in episode:
                future = 0 if step.ended else q[step.next_row].max()
                targets.append(step.reward + discount * future)
        return ff.Feedback(rows=trace.rows, row=trace.row, output=trace.action, target=targets)


run = ff.run("cliff-q", set={"agent.critic": MyQLearning})
assert run.scores["return"].value == -13
