"""Connect Four as a Fourfold plugin."""

from connect_four.bitboards import BitboardConnectFour, BitboardFours
from connect_four.game import ConnectFour, Fours

__all__ = ["BitboardConnectFour", "BitboardFours", "ConnectFour", "Fours"]
