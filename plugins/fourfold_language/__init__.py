"""Fourfold's language plugin."""
