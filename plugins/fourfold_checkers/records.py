"""Checkers with indirect experience: games that masters played."""

from pathlib import Path

from fourfold_checkers.game import Checkers
from fourfold_checkers.notation.pdn_reading import read_pdn
from fourfold_checkers.notation.replay import legal_games
from fourfold_games import GameRecord, RecordedGame


class CheckersRecords(RecordedGame, Checkers):
    """Checkers, with a PDN file of games to learn from. By default it downloads Marion Tinsley's."""

    def default_records(self) -> Path:
        from fourfold_data import fetch

        return fetch("checkers-games", "tinsley.pdn")

    def read_records(self, path: Path) -> list[GameRecord]:
        return legal_games(read_pdn(path), path)
