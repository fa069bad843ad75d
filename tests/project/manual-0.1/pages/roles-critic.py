import fourfold as ff
from fourfold.checks import check
from fourfold_worlds import Steps


class NextAction(ff.Critic):
    """An action should be worth its reward, plus the value of the action that came next."""

    def assess(self, trace: Steps, hypothesis: ff.Hypothesis) -> ff.Feedback:
        values, targets = hypothesis.predict(trace.rows), []
        for episode in trace:
            for step in episode:
                later = 0 if step.ended else values[step.next_row, step.next_action]
                targets.append(step.reward + later)
        return ff.Feedback(rows=trace.rows, row=trace.row, output=trace.action, target=targets)


check(NextAction)
run = ff.run("grid-4x3", set={"agent.critic": NextAction, "experience.episodes": 2000})
assert run.scores["value"].value > run.before["value"].value + 0.5
