"""Experiments: many trials of a scenario, and what their differences are worth."""

from fourfold.experiments.compare_folders import compare
from fourfold.experiments.comparison import Comparison
from fourfold.experiments.results import Setting, Trial
from fourfold.experiments.run_sweep import sweep
from fourfold.experiments.statistics import Difference, contrast

__all__ = ["Comparison", "Difference", "Setting", "Trial", "compare", "contrast", "sweep"]
