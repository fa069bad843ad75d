"""Ways to describe a checkers board with numbers."""
