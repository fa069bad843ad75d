"""Fourfold's data plugin."""
