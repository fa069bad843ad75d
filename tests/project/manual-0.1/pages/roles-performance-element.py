import fourfold as ff
from fourfold.checks import check
from fourfold_worlds import AgentProgram


class UpAndRight(AgentProgram):
    """A reflex agent that needs no hypothesis: it goes up or right, by chance."""

    def decide(self, percept: int, last_action: int) -> list[float]:
        return [float(action in ("up", "right")) for action in self.task.actions]


check(UpAndRight, scenarios=["grid-4x3"])
changes = {"agent.performance_element": UpAndRight, "experience.episodes": 0, "measures.value": None}
print(ff.run("grid-4x3", set=changes).scores["return"])
