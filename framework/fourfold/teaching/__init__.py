"""Watching the four parts work: `explain`, and the web page."""
