"""Bandits: one choice in each episode, so that exploration is the whole problem."""
