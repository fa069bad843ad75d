"""Showing a run: the report, its diagram and its plots."""
