"""Features in the spirit of Mitchell's six: a few counts, which generalise and cannot be exact."""

from fourfold_games import GameFeatures
from fourfold_tictactoe.game import EMPTY, LINES, TicTacToe


class OpenLines(GameFeatures):
    """How many lines hold one or two of a player's marks and none of the other's."""

    names = ("bias", "my ones", "my twos", "their ones", "their twos")

    def setup(self, task: TicTacToe) -> None:
        self.game = task

    def meaning_of(self, feature: int) -> str:
        lines = (
            f"lines with {count} of {whose} marks, and no other"
            for whose in ("my", "their")
            for count in (1, 2)
        )
        return ["always 1", *lines][feature]

    def extract(self, position: str) -> list[float]:
        turn = self.game.turn(position)
        mine, theirs = self.game.players[turn], self.game.players[1 - turn]
        lines = [(position[a] + position[b] + position[c]).replace(EMPTY, "") for a, b, c in LINES]
        return [1, *map(lines.count, (mine, mine * 2, theirs, theirs * 2))]
