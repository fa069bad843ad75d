import numpy as np

import fourfold as ff
from fourfold_games import GameTrace, feedback_on


class FinalResult(ff.Critic):
    """Every board should be worth what its game's last board was worth."""

    def assess(self, trace: GameTrace, hypothesis: ff.Hypothesis) -> ff.Feedback:
        targets = []
        for game in trace.games():
            result, last_player = game.values[-1], game.turns[-1]  # 100, -100 or 0, to that player
            targets += [result if player == last_player else -result for player in game.turns]
        return feedback_on(trace, hypothesis, np.arange(len(targets)), np.array(targets))
