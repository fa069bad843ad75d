"""Matches between agents, and their ratings."""
