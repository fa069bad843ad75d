"""`fourfold explain` prints the loop's own numbers, and watching changes nothing."""

import html
import re
from itertools import islice

import numpy as np
import pytest

import fourfold as ff
from fourfold.teaching.explanation import Stepper, explain

SHORT = {"experience.episodes": 200}
NUMBER = r"\(?(-?[\d.]+(?:e[-+]\d+)?)\)?"


def sums(out, factors):
    """The printed lines of arithmetic, by weight: before, the factors, after."""
    product = " +× +".join([NUMBER] * factors)
    lines = re.findall(rf"^  (\S.*?) +{NUMBER} \+ +{product} = +{NUMBER}$", out, re.M)
    return {name: [float(text) for text in numbers] for name, *numbers in lines}


def just_before_learning(scenario, cycle, changes=()):
    """An unwatched run, stopped when the critic has spoken."""
    run = ff.Run(ff.Scenario.load(scenario, set=changes), threads=1)
    *_, trace, feedback = islice(run.messages(), 4 * cycle - 1)
    return run, trace, feedback


@pytest.mark.parametrize(("scenario", "cycle", "example"), [("checkers-lms", 3, 40), ("grid-4x3", 5, 17)])
def test_the_printed_update_is_the_textbook_rule_on_the_real_examples(cli, scenario, cycle, example):
    run, _, feedback = just_before_learning(scenario, cycle)
    weights, rate = run.hypothesis.weights.copy(), run.clock.read(run.agent.learning_element.rate)
    for indices, values, output, target, _ in islice(feedback, example):
        before = weights[indices, output]
        error = target - before @ values
        weights[indices, output] += rate * values * error

    printed = sums(cli("explain", scenario, "--cycle", cycle, "--example", example).out, 3)

    assert error and len(printed) == np.count_nonzero(values)  # a feature of 0 changes no weight
    for feature, old, t in np.array([indices, before, values], object).T[values != 0]:
        name = run.hypothesis.parameter_name(feature * weights.shape[1] + output)
        assert printed[name] == pytest.approx([old, rate, t, error, weights[feature, output]], rel=1e-5)


def test_checkers_shows_the_board_its_successor_and_the_successors_value(cli):
    run, trace, feedback = just_before_learning("checkers-lms", 2)
    board = feedback.row[4]
    indices, values = trace.rows[board + 2]
    out = cli("explain", "checkers-lms", "--cycle", 2, "--example", 5).out

    critic = out[out.index("3. Critic") : out.index("4. Learning element")]
    assert all(run.task.draw(trace.positions[at]).text in critic for at in (board, board + 2))
    target = float(re.search(rf"V_train.* {NUMBER}$", critic, re.M)[1])
    assert target == pytest.approx(run.hypothesis.weights[indices, 0] @ values, rel=1e-3)
    assert "Why: openings" in out and "Ply 1: " in out


def test_the_first_lesson_of_checkers_comes_from_a_final_board(cli):
    out = cli("explain", "checkers-lms").out
    target, value, error = map(float, re.search(rf"{NUMBER} - {NUMBER} = {NUMBER}$", out, re.M).groups())
    assert abs(target) == 100 and error == pytest.approx(target - value) and "final board" in out
    assert {line[3] for line in sums(out, 3).values()} == {error}


@pytest.mark.parametrize(("cycle", "changes"), [(1, []), (2, ["agent.learning_element.average=false"])])
def test_a_spam_message_is_followed_from_its_words_to_their_weights(cli, room, cycle, changes):
    run, _, feedback = just_before_learning(room / "messages.yaml", cycle, changes)
    (indices, values), right = feedback.rows[feedback.row[0]], feedback.output[0]
    weights = run.hypothesis.weights
    lead = (weights[indices, right] - weights[indices, 1 - right]) @ values
    step = min(1, (1 - lead) / (2 * values @ values))  # PA-I
    expected = {
        run.hypothesis.parameter_name(2 * feature + output): [weights[feature, output], sign * step, t]
        for feature, t in zip(indices, values, strict=True)
        for output, sign in ((right, 1), (1 - right, -1))
    }
    settings = [f"--set={change}" for change in changes]
    out = cli("explain", room / "messages.yaml", "--cycle", cycle, "--example", 1, *settings).out

    printed = sums(out, 2)
    assert len(printed) >= 8
    for name, (before, step, t, after) in printed.items():
        assert [before, step, t] == pytest.approx(expected[name], rel=1e-5)
        assert after == pytest.approx(before + step * t, abs=1e-5)
    assert out.count(run.task.items[feedback.item[0]][:10]) == 3  # as problem, in the trace, and as example


@pytest.mark.parametrize("scenario", ["checkers-lms", "grid-4x3", "messages.yaml"])
def test_a_watched_run_ends_with_the_same_weights_and_curve(scenario, room, monkeypatch):
    monkeypatch.chdir(room)
    stepper, steps = Stepper(scenario, set=SHORT, threads=1), 0
    while stepper.step().sections:
        steps += 1
    unwatched = ff.run(scenario, set=SHORT, threads=1)
    assert steps == 4 * unwatched.clock.cycles and unwatched.hypothesis.parameters().any()
    assert stepper.run.hypothesis.parameters().tobytes() == unwatched.hypothesis.parameters().tobytes()
    assert repr(stepper.run.curve.points) == repr(unwatched.curve.points)


class StudentsRule(ff.LearningElement):
    """LMS as a student might write it, with the wrong sign."""

    saves = ("examples",)

    def setup(self, task):
        self.examples = 0

    def learn(self, feedback, hypothesis):
        self.examples += len(feedback)
        for indices, values, output, target, _ in feedback:
            hypothesis.weights[indices, output] -= (
                0.1 * values * (target - hypothesis.weights[indices, output] @ values)
            )
        return ff.Lesson()


class SelfExplaining(StudentsRule):
    """It learns the earlier examples again, to explain one."""

    def explain(self, feedback, example, hypothesis):
        self.learn(feedback.take(slice(example)), hypothesis)
        yield ff.Table(
            "Before this example", ("examples", "sum"), [(self.examples, hypothesis.weights.sum())]
        )


def test_no_formula_is_claimed_for_a_learner_that_does_not_explain_itself():
    stepper = Stepper("grid-4x3", set={"agent.learning_element": StudentsRule})
    (table,) = stepper.cycle(example=30).sections[-1].exhibits
    assert table.title.startswith("After the cycle")
    assert {after for *_, after in table.rows} <= set(stepper.run.hypothesis.parameters()) and table.rows


def test_a_learner_explains_itself_on_copies_from_before_the_cycle():
    changes = {"agent.learning_element": SelfExplaining}
    run, _, feedback = just_before_learning("grid-4x3", 2, changes)
    run.agent.learning_element.learn(feedback.take(slice(29)), run.hypothesis)
    stepper, unwatched = Stepper("grid-4x3", set=changes), just_before_learning("grid-4x3", 3, changes)[0]
    stepper.skip(1)
    table = stepper.cycle(example=30).sections[-1].exhibits[0]
    assert table.rows == [(run.agent.learning_element.examples, run.hypothesis.weights.sum())]
    assert np.array_equal(stepper.run.hypothesis.weights, unwatched.hypothesis.weights)


def test_an_agent_that_does_not_learn_is_explained_too(cli):
    status, out, _ = cli("explain", "vacuum-reflex")
    assert status == 0 and "step 1: " in out and "0 training examples" in out


def test_a_long_episode_is_shortened_unless_every_step_is_wanted(cli):
    plies = np.diff(just_before_learning("checkers-lms", 1)[1].first)[0] - 1
    short, long = (cli("explain", "checkers-lms", *more).out for more in ([], ["--every-step"]))
    assert short.count("\nPly ") < 15 and long.count("\nPly ") == plies


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--cycle", 9, "--set", "experience.episodes=32"], "the run ends after 2 cycles"),
        (["--episode", 17], "cycle 1 has no episode 17. Give 1 to 16."),
        (["--example", 99999], "has no example 99999"),
    ],
)
def test_what_does_not_exist_is_refused(cli, arguments, message):
    status, out, err = cli("explain", "grid-4x3", "--set", "experience.batch=16", *arguments)
    assert (status, out) == (2, "") and message in err


def test_markup_stays_text_in_the_terminal_the_notebook_and_the_report(cli, room, markup, tmp_path):
    out = cli("explain", room / "messages.yaml").out
    assert markup.replace("\x1b", r"\x1b") in out and "<i>spam</i>" in out and "\x1b" not in out
    ff.run(room / "messages.yaml", out=tmp_path / "run")
    report = (tmp_path / "run" / "report.html").read_text(encoding="utf-8")
    for page in (explain(room / "messages.yaml")._repr_html_(), report):
        assert html.escape(markup) in page and html.escape("<i>spam</i>") in page
        assert "<img src=x" not in page and "<i>spam" not in page


def test_a_report_tells_the_opponents_depth_from_the_agents(cli, tmp_path):
    match = "measures={vs: {use: tournament, games: 2, depth: 2, opponent: {use: material, depth: 3}}}"
    cli("run", "checkers-lms", "--set", match, "--set", "experience.episodes=1", "--out", tmp_path / "run")
    report = (tmp_path / "run" / "report.html").read_text(encoding="utf-8")
    assert "opponent: material (depth: 3)" in report


def test_the_example_that_opens_has_an_error_worth_showing():
    _, _, feedback = just_before_learning("checkers-td", 1)  # all values are 0, so a target is an error
    example = explain("checkers-td").sections[2].which - 1
    assert abs(feedback.target[0]) < 1e-9 and abs(feedback.target[example]) > 1


def test_explain_does_not_wait_for_measures_that_it_never_shows():
    assert not explain("grid-4x3").run.before


def test_a_model_of_log_probabilities_shows_probabilities_beside_the_targets():
    _, table, _ = explain("play-tennis-bayes").sections[2].exhibits
    assert [row[1:] for row in table.rows] == [(pytest.approx(0.5), 1), (pytest.approx(0.5), 0)]
