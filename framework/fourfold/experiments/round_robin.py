"""Saved agents play each other, through any measure that can take a run as its opponent."""

import itertools
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from fourfold.errors import InputError
from fourfold.exhibits import Table
from fourfold.experiments.results import Setting
from fourfold.measure import Measure, Score, Z
from fourfold.plugins.registry import Registry
from fourfold.rows import Floats
from fourfold.runs.folder import RunFolder, open_agent
from fourfold.scenario.differences import differences

ELO = 400 / math.log(10)  # points for each unit of log-odds
PRIOR_DRAWS = 1.0  # added to each pairing, so that a clean sweep gives a finite rating
MOST_PLAYERS = 20
OUTCOMES = ("wins", "draws", "losses")


def round_robin(settings: list[Setting], rounds: int, registry: Registry) -> Iterator[Table]:
    """In each round, every setting fields another of its seeds. Other tasks than games give nothing."""
    players = [setting for setting in settings if setting.finished]
    rounds = min([rounds, *(len(player.finished) for player in players)])
    if len(players) < 2 or not rounds or (match := _match(players[0], registry)) is None:
        return
    differing = differences([player.options for player in players])
    if any(key.split(".")[0] == "task" for key in differing):
        raise InputError("their tasks differ")
    if len(players) > MOST_PLAYERS:
        raise InputError(
            f"there are over {MOST_PLAYERS} players", "Name the runs or trials that should play."
        )
    games = np.zeros((rounds, len(players), len(players), len(OUTCOMES)))
    # A match uses the first player's performance element for both sides. If they differ, each takes a turn.
    alike = not any(key.startswith("agent.performance_element") for key in differing)
    pairs = (itertools.combinations if alike else itertools.permutations)(range(len(players)), 2)
    for (a, b), turn in itertools.product(pairs, range(rounds)):
        own, other = (players[i].finished[turn].folder for i in (a, b))
        outcome = _play(own, other, match, registry)
        games[turn, a, b] += outcome
        games[turn, b, a] += outcome[::-1]
    yield _rating_table([player.label for player in players], games)
    yield _match_table([player.label for player in players], games.sum(axis=0))


def _match(player: Setting, registry: Registry) -> Measure | None:
    """The first of a player's measures that is a match. All matches are played by its rules."""
    run = player.finished[0].folder
    try:
        measures = RunFolder(run).read_scenario(plugins=registry).measures
    except InputError:
        if not any(key.endswith(".opponent") for key in player.options):
            return None  # a plugin is missing, and nothing suggests a game
        raise
    return next((measure for measure in measures.values() if measure.against(run)), None)


def _play(own: Path, other: Path, match: Measure, registry: Registry) -> list[int]:
    agent = open_agent(own, plugins=registry)
    agent.scenario.measures = {"match": match.against(other.resolve()) or match}
    details = agent.measure("match").details
    return [details[outcome] for outcome in OUTCOMES]


def ratings(games: Floats) -> tuple[Floats, Floats]:
    """Elo ratings with mean 0, and their standard errors, from each pair's wins, draws and losses.

    They are the most likely ones under Bradley and Terry's model, with a draw as half a win.
    """
    from scipy.optimize import minimize
    from scipy.special import expit, log_expit

    points = games[..., 0] + (games[..., 1] + PRIOR_DRAWS * (1 - np.eye(len(games)))) / 2
    played = points + points.T

    def misfit(strength: Floats) -> tuple[float, Floats]:
        gaps = strength[:, None] - strength
        return -(points * log_expit(gaps)).sum(), (played * expit(gaps) - points).sum(axis=1)

    strength = minimize(misfit, np.zeros(len(games)), jac=True, method="BFGS").x
    expected = expit(strength[:, None] - strength)
    information = played * expected * (1 - expected)
    variance = np.linalg.pinv(np.diag(information.sum(axis=1)) - information, rcond=1e-10).diagonal()
    return ELO * (strength - strength.mean()), ELO * np.sqrt(variance)


def _rating_table(labels: list[str], games: Floats) -> Table:
    if len(games) > 1:
        scores = [Score.of_mean(found) for found in np.transpose([ratings(one)[0] for one in games])]
        note = f"Ratings average 0. Intervals are 95%, over {len(games)} rounds, each between other seeds."
    else:
        elo, error = ratings(games[0])
        half = Z * error
        scores = [Score(value, value - gap, value + gap, 1) for value, gap in zip(elo, half, strict=True)]
        note = "Ratings average 0. Intervals are 95%, over games: they rate these agents, not their settings."
    rows: list[list[Any]] = [
        [label, round(score.value), round(score.low), round(score.high), *map(int, totals)]
        for label, score, totals in zip(labels, scores, games.sum(axis=(0, 2)), strict=True)
    ]
    rows.sort(key=lambda row: -row[1])
    return Table("Round robin", ("setting", "Elo", "low", "high", *OUTCOMES), rows, note)


def _match_table(labels: list[str], games: Floats) -> Table:
    rows = [
        [labels[a], labels[b], *map(int, games[a, b]), float(games[a, b] @ (1, 0.5, 0) / games[a, b].sum())]
        for a, b in itertools.combinations(range(len(labels)), 2)
    ]
    return Table(
        "Matches",
        ("setting", "against", *OUTCOMES, "score"),
        rows,
        "Both sides search alike, so these are contests of hypotheses.",
    )
