"""Two games to copy: Othello for a board, and Pig for dice. A copy imports from `fourfold_games` itself."""
