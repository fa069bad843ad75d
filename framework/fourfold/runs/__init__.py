"""Runs: training and measuring, the run folder, checkpoints and events."""
