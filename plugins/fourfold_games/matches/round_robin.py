"""Saved agents play each other, through any measure that can take a run as its opponent."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from statistics import NormalDist
from typing import Any

import numpy as np

from fourfold import Floats, InputError, Measure, Scenario, Score, Table, open_agent
from fourfold_games.matches.elo import ratings

MOST_PLAYERS = 20
OUTCOMES = ("wins", "draws", "losses")


def round_robin(settings: list[Any], rounds: int, plugins: Any) -> Iterator[Table]:
    """The ratings and the matches of a comparison's settings, if their task is a game.

    In each round, every setting plays with the agent from another of its seeds.
    """
    players = [setting for setting in settings if setting.finished]
    rounds = min([rounds, *(len(player.finished) for player in players)])
    if len(players) < 2 or not rounds or (match := _first_match(players[0], plugins)) is None:
        return
    if not _agree_on("task", players):
        raise InputError("their tasks differ")
    if len(players) > MOST_PLAYERS:
        raise InputError(
            f"there are over {MOST_PLAYERS} players", "Name the runs or trials that should play."
        )
    games = np.zeros((rounds, len(players), len(players), len(OUTCOMES)))
    # A match uses the first player's performance element for both sides. If they differ, each takes a turn.
    alike = _agree_on("agent.performance_element", players)
    pairs = (itertools.combinations if alike else itertools.permutations)(range(len(players)), 2)
    for (a, b), turn in itertools.product(pairs, range(rounds)):
        own, other = (players[i].finished[turn].folder for i in (a, b))
        outcome = _play(own, other, match, plugins)
        games[turn, a, b] += outcome
        games[turn, b, a] += outcome[::-1]
    yield _rating_table([player.label for player in players], games)
    yield _match_table([player.label for player in players], games.sum(axis=0))


def _agree_on(section: str, players: list[Any]) -> bool:
    """Whether the players' scenarios are the same under a dotted key."""
    first, *rest = (
        {key: value for key, value in player.options.items() if f"{key}.".startswith(f"{section}.")}
        for player in players
    )
    return all(options == first for options in rest)


def _first_match(player: Any, plugins: Any) -> Measure | None:
    """The first of a player's measures that is a match. All matches are played by its rules."""
    run = player.finished[0].folder
    try:
        measures = Scenario.load(run / "scenario.yaml", plugins=plugins).measures
    except InputError:
        if not any(key.endswith(".opponent") for key in player.options):
            return None  # a plugin is missing, and nothing suggests a game
        raise
    return next((measure for measure in measures.values() if measure.against(run)), None)


def _play(own: Path, other: Path, match: Measure, plugins: Any) -> list[int]:
    agent = open_agent(own, plugins=plugins)
    agent.scenario.measures = {"match": match.against(other.resolve()) or match}
    details = agent.measure("match").details
    return [details[outcome] for outcome in OUTCOMES]


def _rating_table(labels: list[str], games: Floats) -> Table:
    if len(games) > 1:
        scores = [Score.of_mean(found) for found in np.transpose([ratings(one)[0] for one in games])]
        note = f"Ratings average 0. Intervals are 95%, over {len(games)} rounds, each with its own seeds."
    else:
        elo, error = ratings(games[0])
        half = NormalDist().inv_cdf(0.975) * error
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
