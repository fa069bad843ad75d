"""What every swappable part has: options, a place in a run, and other parts that it fits."""
