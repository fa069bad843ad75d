"""Checkers with indirect experience: games that masters played."""

from pathlib import Path

from fourfold_checkers.game import Checkers
from fourfold_checkers.pdn import read_pdn
from fourfold_checkers.replay import legal_games
from fourfold_games import GameRecord, RecordedGame


class CheckersRecords(RecordedGame, Checkers):
    """Checkers, with the games in a PDN file to learn from: by default Marion Tinsley's, which are downloaded."""

    def default_records(self) -> Path:
        from fourfold_data import fetch

        return fetch("checkers-games", "tinsley.pdn")

    def read_records(self, path: Path) -> list[GameRecord]:
        return legal_games(read_pdn(path), path)
