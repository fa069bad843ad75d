"""Reading and writing positions (FEN) and games (PDN)."""
