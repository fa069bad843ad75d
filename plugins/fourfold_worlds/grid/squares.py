"""The kinds of square that a grid world has."""

from fourfold import InputError, Options


class Square(Options):
    """A kind of square."""

    reward: float | None = None
    """What a move onto it earns, in place of the step reward."""
    ends: bool = False
    """Whether the episode ends there."""
    restart: bool = False
    """Whether the agent is sent back to the first start square."""
    wall: bool = False
    """Whether it cannot be entered."""

    def validate(self) -> None:
        if [self.ends, self.restart, self.wall].count(True) > 1:
            raise InputError("a square cannot do all this", "Give one of 'ends', 'restart' and 'wall'.")


USUAL_SQUARES = {
    ".": Square(),
    "S": Square(),
    "#": Square(wall=True),
    "+": Square(reward=1, ends=True),
    "-": Square(reward=-1, ends=True),
    "G": Square(ends=True),
    "C": Square(reward=-100, restart=True),
}
