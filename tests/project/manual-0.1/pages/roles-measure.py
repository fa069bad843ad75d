import fourfold as ff
from fourfold.checks import check
from fourfold_worlds import AgentProgram


class Haste(ff.Measure):
    """The mean number of steps in an episode."""

    lower_is_better = True

    def measure(self, performer: AgentProgram, hypothesis: ff.Hypothesis) -> ff.Score:
        trace = performer.perform(ff.Problems(seeds=self.seeds(50)), hypothesis)
        return ff.Score.of_mean([len(episode) for episode in trace])


check(Haste)
run = ff.run("grid-4x3", set={"measures.haste": Haste, "experience.episodes": 2000})
assert run.scores["haste"].value < run.before["haste"].value
