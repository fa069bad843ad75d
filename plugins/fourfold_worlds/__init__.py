"""Fourfold's worlds plugin."""
