import fourfold as ff
from fourfold_worlds import VacuumProgram


class Bouncer(VacuumProgram):
    """Goes straight on until it meets a wall."""

    diagram = (("What the world is like now", "My last move"), ("What action I should do now",))

    def program(self, percept, last_action):
        ways = ("up", "right", "down", "left")
        free = {way for way, thing in zip(ways, percept.around) if thing != "wall"}
        if percept.dirty:
            return {"suck"}
        return {ways[last_action]} if 0 <= last_action < 4 and ways[last_action] in free else free


print(ff.run("vacuum-reflex", set={"agent.performance_element": Bouncer}).scores["return"])
