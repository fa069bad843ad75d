import fourfold as ff
from fourfold.checks import check


class Cooling(ff.ProblemGenerator):
    """Explores less with each cycle."""

    def propose(self, count: int, hypothesis: ff.Hypothesis, lesson: ff.Lesson) -> ff.Problems:
        epsilon = 20 / (20 + self.clock.cycles)
        explore = ff.Exploration(epsilon=epsilon)
        return ff.Problems(seeds=self.seeds(count), explore=explore, why=f"{epsilon:.0%} random actions")


check(Cooling)
run = ff.run("grid-4x3", set={"agent.problem_generator": Cooling, "experience.episodes": 2000})
assert run.scores["value"].value > 0.5
