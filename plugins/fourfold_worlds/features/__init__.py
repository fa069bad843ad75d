"""Features of percepts."""
