import json
import subprocess
import sys

import numpy as np
import pytest

import fourfold as ff
from fourfold_checkers import Board, Checkers, Mitchell
from fourfold_games import GameTrace, Material, Saved, Tournament
from fourfold_learners import LMS, Linear

NO_CURVE = {"measures.vs_random.points": 0, "measures.vs_material.points": 0}
UNMEASURED = {"measures.vs_random": None, "measures.vs_material": None}
SHORT = {"experience.episodes": 640, **NO_CURVE}


def score(run, **options):
    tournament = run.wire(Tournament(**options), "test", sees="measures")
    return tournament.measure(run.spare_performer("test"), run.hypothesis.read_only())


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkers") / "run"
    ff.run("checkers-lms", set=SHORT, out=folder)
    return folder


def test_one_lms_step_on_mitchells_example():
    context, start, rate = ff.Context(Checkers()), np.array([1.0, 2, -2, 3, -3, 1, -1]), 0.01
    hypothesis = ff.wire(
        Linear(features=Mitchell(view="black"), initial=dict(zip(Mitchell.names, start, strict=True))),
        context,
    )
    rows = hypothesis.features.rows(context.task.items([Board.from_fen("W:W:B1,2,K30")]))
    t = rows.to_dense()[0]
    assert t.tolist() == [1, 3, 0, 1, 0, 0, 0]

    lesson = ff.wire(LMS(rate=rate), context).learn(ff.Feedback(rows=rows, target=[100]), hypothesis)
    assert lesson.error.tolist() == [90]  # the value was 1 + 2 × 3 + 3 × 1
    assert hypothesis.parameters() == pytest.approx([1.9, 4.7, -2, 3.9, -3, 1, -1])

    def loss(weights):
        return (100 - weights @ t) ** 2 / 2

    gradient = np.array([(loss(start + step) - loss(start - step)) / 2e-6 for step in np.eye(7) * 1e-6])
    assert hypothesis.parameters() - start == pytest.approx(-rate * gradient, abs=1e-6)


@pytest.mark.parametrize("scenario", ["checkers-lms", "checkers-textbook"])
def test_the_successor_target_is_the_value_after_the_move_and_the_reply(scenario):
    changes = {"experience": {"episodes": 8, "batch": 8}, "hypothesis.initial": {"bp": 3, "rp": -2, "bt": 1}}
    run = ff.Run(
        ff.Scenario.load(scenario, set=UNMEASURED | changes | {"agent.problem_generator.explore": 0.1})
    )
    messages = run.messages()
    _, trace, feedback = (next(messages) for _ in range(3))
    expected = []
    for game in trace.games():
        boards = run.task.positions(game.positions)
        for ply, board in enumerate(boards[:-1]):
            if game.explored[ply : ply + 2].any() or (
                scenario == "checkers-textbook" and board.turn == "Red"
            ):
                continue
            later = boards[min(ply + 2, len(boards) - 1)]
            if ending := later.outcome():
                expected.append({None: 0, board.turn: 100}.get(ending.winner, -100))
            else:
                row = run.hypothesis.features.extract(later)
                expected.append(3 * row[1] - 2 * row[2] + row[5])
    assert trace.explored.any()
    assert feedback.target.tolist() == expected


def test_with_lambda_1_every_target_is_the_result():
    changes = {
        "agent.critic": {"lam": 1, "quiet": False},
        "agent.problem_generator.explore": 0,
        "experience.batch": 6,
    }
    messages = ff.Run(ff.Scenario.load("checkers-td", set=UNMEASURED | changes)).messages()
    _, trace, feedback = (next(messages) for _ in range(3))
    results = np.repeat(trace.results, np.diff(trace.first)) * (1 - 2 * trace.turns) * 100
    assert feedback.target == pytest.approx(results[trace.moves >= 0])


@pytest.mark.parametrize("seed", range(3))
def test_checkers_lms_beats_random_and_learns_what_pieces_are_worth(seed):
    run = ff.run("checkers-lms", seed=seed, set=NO_CURVE)
    assert run.before["vs_random"].value < 0.75  # a search with no knowledge still sees a win in reach
    assert run.scores["vs_random"].value >= 0.98
    _, bp, rp, bk, rk, bt, rt = run.hypothesis.parameters()
    assert bp > bk > 0 > rk > rp
    assert bt > 0 > rt


@pytest.mark.slow
def test_checkers_lms_on_ten_seeds():
    runs = [ff.run("checkers-lms", seed=seed, set=NO_CURVE) for seed in range(10)]
    assert min(run.scores["vs_random"].value for run in runs) >= 0.98
    assert np.mean([score(run, opponent=Material(), depth=4).value for run in runs]) >= 0.55


def test_the_textbook_learner_learns_badly():
    runs = [ff.run("checkers-textbook", seed=seed, set=NO_CURVE) for seed in range(3)]
    assert 0.55 < np.mean([run.scores["vs_random"].value for run in runs]) < 0.9


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "least"), [("checkers-td", 0.5), ("checkers-samuel", 0.78), ("checkers-mlp", 0.85)]
)
def test_the_ladder(scenario, least):
    assert ff.run(scenario, set=NO_CURVE).scores["vs_material"].value >= least


@pytest.mark.slow
def test_checkers_strong():
    scores = ff.run("checkers-strong", set=NO_CURVE).scores
    assert scores["vs_material"].value >= 0.95
    assert scores["vs_deeper_material"].value >= 0.88


@pytest.mark.parametrize(
    "change",
    [
        "agent.problem_generator=largest-errors",
        "agent.problem_generator=standard-start",
        "agent.performance_element={use: search, depth: 2, opponent: material}",
        "agent.performance_element.opponent=random",
        "agent.critic=lambda-return",
        "agent.learning_element={use: lms, rate: 1e-3}",
    ],
)
def test_replacing_a_role_is_one_line_and_it_still_learns(change, saved):
    run = ff.run("checkers-lms", set=[*(f"{key}={value}" for key, value in SHORT.items()), change])
    assert run.scores["vs_random"].value > 0.95
    assert not np.array_equal(run.hypothesis.weights, ff.open_agent(saved).hypothesis.weights)


def test_largest_errors_returns_to_the_worst_positions():
    changes = {"agent.problem_generator": {"use": "largest-errors", "share": 1}, "experience.batch": 5}
    messages = ff.Run(ff.Scenario.load("checkers-lms", set=UNMEASURED | changes)).messages()
    *_, lesson, problems = (next(messages) for _ in range(5))
    assert problems.starts.tolist() == lesson.item[np.argsort(-abs(lesson.error), kind="stable")[:5]].tolist()


@pytest.mark.parametrize("rate", [0.1, 0.01])
def test_an_unstable_rate_stops_the_run_and_names_a_stable_one(cli, rate):
    status, _, error = cli("run", "checkers-lms", "--set", f"agent.learning_element.rate={rate}")
    assert status == 1
    assert f"ran away at rate {rate}" in error
    assert (
        ff.run("checkers-lms", set=[error.split("--set ")[-1], "experience.episodes=640"])
        .scores["vs_random"]
        .value
        > 0.95
    )


def test_threads_and_measuring_leave_the_weights_the_same(saved):
    for threads, changes in ((1, UNMEASURED), (3, {"measures.vs_random.points": 10})):
        run = ff.run("checkers-lms", set=SHORT | changes, threads=threads)
        assert np.array_equal(run.hypothesis.weights, ff.open_agent(saved).hypothesis.weights)


def test_a_tournament_has_varied_openings_both_colours_and_no_exploration(saved, monkeypatch):
    agent, traces = ff.open_agent(saved), list[GameTrace]()
    play = Material.play
    monkeypatch.setattr(Material, "play", lambda *a, **k: traces.append(play(*a, **k)) or traces[-1])
    found = score(agent, opponent=Material(), games=100)
    (trace,) = traces
    assert len(set(zip(trace.positions[trace.first[:-1]].tolist(), trace.sides, strict=True))) == 100
    assert not trace.explored.any()
    winners = [board.outcome().winner for board in agent.task.positions(trace.positions[trace.first[1:] - 1])]
    wins = sum(winner == agent.task.players[side] for winner, side in zip(winners, trace.sides, strict=True))
    assert found.value == (wins + winners.count(None) / 2) / 100
    assert found.low < found.value < found.high


def test_a_saved_run_is_an_even_match_for_itself(saved):
    assert score(ff.open_agent(saved), opponent=Saved(run=saved), games=1000).value == pytest.approx(
        0.5, abs=0.05
    )


def test_evaluate_repeats_the_runs_scores(cli, saved):
    again, first = (
        json.loads(cli("evaluate", saved, "--json").out),
        json.loads((saved / "result.json").read_text()),
    )
    assert again["measures"]["vs_material"].items() < first["measures"]["vs_material"].items()


def test_predict_turns_fen_lines_into_moves(cli, saved, tmp_path):
    lines = "B:W14,23:B9\n\nW:W:B1\nw:w24:b10,19.\n"
    assert cli("predict", saved, stdin=lines).out == "9x18x27\nnone\n24x15x6\n"
    (tmp_path / "boards.txt").write_text(lines, encoding="utf-16", newline="\r\n")
    assert cli("predict", saved, "boards.txt").out == "9x18x27\nnone\n24x15x6\n"
    status, out, error = cli("predict", saved, stdin="B:W14:B9\nB:W14:B14\n")
    assert (status, out) == (2, "9x18\n")
    assert "line 2: square 14 holds two pieces" in error


def test_predict_answers_each_line_at_once_in_a_second_process(saved):
    command = [sys.executable, "-m", "fourfold", "predict", str(saved)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        board = Board()
        for _ in range(10):
            print(board.fen(), file=process.stdin, flush=True)
            board = board.play(process.stdout.readline())
        process.stdin.close()
    assert process.returncode == 0


def test_play_explains_moves_hints_and_takes_moves_back(cli, saved):
    status, out, _ = cli("play", saved, stdin="undo\n11-18\nfoo\nhint\n11-15\nwhy\nundo\nquit\n")
    assert status == 0
    for text in (
        "not moved yet",
        "11-18 is illegal",
        "'foo' is not a move",
        "would play",
        "The agent played",
        "bp ",
    ):
        assert text in out
    assert out.count(str(Board())) == 2
