"""Connect Four as a Fourfold plugin."""

from connect_four.compiled import CompiledConnectFour, CompiledFours
from connect_four.plain import ConnectFour, Fours

__all__ = ["CompiledConnectFour", "CompiledFours", "ConnectFour", "Fours"]
