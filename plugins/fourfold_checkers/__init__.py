"""Fourfold's checkers plugin."""
