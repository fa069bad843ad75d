"""Recommending items to users, from their ratings."""
