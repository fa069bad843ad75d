"""Critics for games. Only final boards have known values, so every other target is an estimate."""
