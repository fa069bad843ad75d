"""Experiments: many trials of a scenario, and what their differences are worth."""

from fourfold.experiments.comparing import compare
from fourfold.experiments.comparison import Comparison
from fourfold.experiments.results import Setting, Trial
from fourfold.experiments.statistics import Difference, contrast
from fourfold.experiments.sweeping import sweep

__all__ = ["Comparison", "Difference", "Setting", "Trial", "compare", "contrast", "sweep"]
