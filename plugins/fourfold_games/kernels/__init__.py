"""What a compiled game needs. This imports numba, so import it from your own module of kernels."""

from fourfold_games.kernels.positions import EXPAND, FEATURES, STATUS, Store, load, save
from fourfold_games.trace import DRAWN, FORCED, LOST, QUIET, WON

__all__ = ["DRAWN", "EXPAND", "FEATURES", "FORCED", "LOST", "QUIET", "STATUS", "WON", "Store", "load", "save"]
