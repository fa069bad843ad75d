"""OpenSpiel's games as tasks, and its bot as an opponent."""
