"""Showing things: exhibits, and how a terminal, a report and a notebook draw them."""
