"""A plugin for the page's tests: critics that fail late, and a contest whose turns do not alternate."""

import fourfold as ff
from fourfold_games import Search, Successor


class FailsInSetup(Successor):
    """It passes every check of types."""

    def setup(self, task):
        raise ff.InputError("this critic does not suit this task")


class FailsInTraining(Successor):
    """It passes its setup too."""

    def assess(self, trace, hypothesis):
        raise ValueError("this critic cannot read this trace")


class Scripted(ff.Contest):
    """The person moves twice, a die is rolled, the agent moves twice, and the person moves last."""

    players = ("North", "South")
    turns = (0, 0, -1, 1, 1, 0)  # -1 is chance
    done = 0

    def turn(self):
        return self.turns[self.done % len(self.turns)]

    def picture(self):
        return ff.Picture(f"{self.done} moves")

    def moves(self):
        return {f"m{self.done}": ()}

    def result(self):
        return "North wins" if self.done == len(self.turns) else None

    def notice(self):
        return "There is only one move."

    def play(self, move):
        assert move in self.moves()
        self.done += 1

    def undo(self):
        return False

    def advice(self):
        (move,) = self.moves()
        candidates = [] if self.turn() == -1 else [ff.Candidate(move, -0.001, -0.0, {"x": -0.0})]
        return ff.Advice(move, (), candidates)


class PlaysByScript(Search):
    """Its contest is `Scripted`."""

    def contest(self, hypothesis):
        return Scripted()
