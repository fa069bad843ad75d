"""Small problems that show something about learning itself: a fitted line, an error surface, forgetting."""
