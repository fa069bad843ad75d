"""The board and the rules of checkers."""
