"""A lookup table for any small game."""

from collections.abc import Mapping

from fourfold import Count, InputError
from fourfold_games.features import GameFeatures
from fourfold_games.game import Game, Position


class OneHotPositions(GameFeatures):
    """One feature for each position of a small game: with the linear model, a lookup table.

    A game may define `symmetries(position)`: the positions that are this one turned or mirrored.
    """

    symmetric: bool = True
    """Whether a position shares its feature with its symmetries, if the game names any."""
    most_positions: Count = 200_000
    """A game with more positions than this is refused."""

    def setup(self, task: Game) -> None:
        self._numbers: dict[Position, int] = {}
        positions: list[Position] = []

        def meet(position: Position) -> None:
            if position not in self._numbers:
                alike = [position, *task.symmetries(position)] if self.symmetric else [position]
                self._numbers |= dict.fromkeys(alike, len(positions))
                positions.append(position)

        meet(task.start())
        for position in positions:  # breadth first: the list grows as it is read
            for move in task.moves(position) if task.outcome(position) is None else ():
                meet(task.play(position, move))
            if len(positions) > self.most_positions:
                cause = f"{task} has more than {self.most_positions:,} positions"
                raise InputError(cause, "Use features that generalise, or raise this.", key="most_positions")
        self.names = [task.write(position) for position in positions]

    @property
    def most(self) -> int:
        return 1

    def extract(self, position: Position) -> Mapping[int, float]:
        """A position that no game reaches has an empty row."""
        number = self._numbers.get(position)
        return {} if number is None else {number: 1.0}
