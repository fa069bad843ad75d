"""The command line."""

from fourfold.cli.app import main

__all__ = ["main"]
