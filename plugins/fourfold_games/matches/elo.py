"""Elo ratings from the results of matches."""

import math

import numpy as np

from fourfold import Floats

ELO = 400 / math.log(10)  # points for each unit of log-odds
PRIOR_DRAWS = 1.0  # added to each pairing, so that a clean sweep gives a finite rating


def ratings(games: Floats) -> tuple[Floats, Floats]:
    """Elo ratings with mean 0, and their standard errors, from each pair's wins, draws and losses.

    They are the most likely ones under Bradley and Terry's model, with a draw as half a win.
    """
    from scipy.optimize import minimize
    from scipy.special import expit, log_expit

    points = games[..., 0] + (games[..., 1] + PRIOR_DRAWS * (1 - np.eye(len(games)))) / 2
    played = points + points.T

    def negative_log_likelihood(strength: Floats) -> tuple[float, Floats]:
        gaps = strength[:, None] - strength
        return -(points * log_expit(gaps)).sum(), (played * expit(gaps) - points).sum(axis=1)

    strength = minimize(negative_log_likelihood, np.zeros(len(games)), jac=True, method="BFGS").x
    expected = expit(strength[:, None] - strength)
    information = played * expected * (1 - expected)
    variance = np.linalg.pinv(np.diag(information.sum(axis=1)) - information, rcond=1e-10).diagonal()
    return ELO * (strength - strength.mean()), ELO * np.sqrt(variance)
