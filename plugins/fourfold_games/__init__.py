"""Fourfold's games plugin."""
