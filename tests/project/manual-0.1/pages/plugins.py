import fourfold as ff
from fourfold_worlds import Steps


class RewardAlone(ff.Critic):
    """An action should be worth its next reward: a critic with no foresight."""

    def assess(self, trace: Steps, hypothesis: ff.Hypothesis) -> ff.Feedback:
        return ff.Feedback(rows=trace.rows, row=trace.row, output=trace.action, target=trace.reward)


run = ff.run("grid-4x3", set={"agent.critic": RewardAlone, "experience.episodes": 500})
print(run.scores["value"])


from fourfold.checks import check

check(RewardAlone)  # or a plugin's name, a module, a file
