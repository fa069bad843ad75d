"""Learning from records, and the records that tournaments write."""

import numpy as np
import pytest

import fourfold
from fourfold import InputError
from fourfold_checkers import Checkers, CheckersRecords, read_pdn, replay_all


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_it_learns_the_masters_moves(shared, seed):
    changes = [f"task.train={shared('checkers-games/tinsley.pdn')}", "experience.episodes=100000"]
    measures = fourfold.run("checkers-from-games", seed=seed, set=changes, threads=1).result()["measures"]
    agreement, chance = measures["agreement"], measures["chance"]["value"]
    assert agreement["before"] == pytest.approx(chance, abs=0.03)
    assert min(agreement["low"], agreement["unseen"]) > 2.5 * chance
    assert measures["vs_random"]["value"] > 0.97


def test_who_sees_what(shared):
    task = CheckersRecords(train=shared("checkers-games/inferno.pdn"))
    task.load()
    assert not hasattr(task.view("all"), "training")
    assert not hasattr(task.view("critic"), "testing")
    assert set(task.puzzles.tolist()) == set(task.training.before.tolist())


def test_copies_of_test_games_are_not_learned(shared):
    path = shared("checkers-games/inferno.pdn")
    with pytest.raises(InputError, match="no game is left"):
        CheckersRecords(train=path, test=path).load()


@pytest.mark.parametrize(
    ("name", "words"),
    [("pdn-standard/succeed/PROF2.pdn", "international"), ("checkers-games/lpc.pdn", "a move")],
)
def test_files_with_nothing_to_learn(shared, name, words):
    with pytest.raises(InputError, match=words):
        CheckersRecords(train=shared(name)).load()


def test_a_tournament_saves_pdn_from_its_openings(tmp_path):
    (openings := tmp_path / "openings.txt").write_text("11-15\n9-13 21-17\n", "utf-8")
    changes = ["experience.episodes=64", "measures.vs_random.games=20", "measures.vs_random.save=true"]
    changes.append(f"measures.vs_random.openings={openings}")
    score = fourfold.run("checkers-lms", set=changes, out=tmp_path / "run").result()["measures"]["vs_random"]
    games = list(read_pdn(tmp_path / "run" / "vs_random.pdn"))
    records, faults = replay_all(games)
    assert (len(records), faults, len({game.tags["FEN"] for game in games})) == (20, [], 2)
    winners = [Checkers().position(record.last[0]).outcome().winner for record in records]
    results = [game.tags["Result"] for game in games]
    assert results == [{"Black": "1-0", "Red": "0-1", None: "1/2-1/2"}[winner] for winner in winners]
    ours = ["1-0" if game.tags["Black"] == "Fourfold" else "0-1" for game in games]
    assert np.sum(np.array(results) == ours) == score["wins"]


def test_a_saved_agent_is_not_scored_on_games_that_it_learned(tmp_path):
    saving = ["experience.episodes=0", "measures.vs_random.games=40", "measures.vs_random.save=true"]
    fourfold.run("checkers-lms", set=[*saving, "measures.vs_material=null"], out=tmp_path / "games")
    changes = [f"task.train={tmp_path / 'games' / 'vs_random.pdn'}", "experience.episodes=64"]
    run = fourfold.run("checkers-from-games", set=[*changes, "measures.vs_random=null"], out=tmp_path / "run")
    wider = fourfold.open_agent(tmp_path / "run", set=["task.held_out=0.8"], with_data=True)
    assert np.array_equal(wider.task.testing.before, run.task.testing.before)
