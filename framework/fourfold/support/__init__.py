"""Errors, files, threads and Ctrl-C."""
