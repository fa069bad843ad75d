import dataclasses

import numpy as np
import pytest

import fourfold as ff
from fourfold_learners import LMS, Linear

ROLES = {
    "problem_generator": "propose",
    "performance_element": "perform",
    "critic": "assess",
    "learning_element": "learn",
}


@pytest.fixture
def scenario(toy):
    return ff.Scenario(
        task=toy.Line(),
        measures={"distance": toy.Miss()},
        experience=ff.Experience(passes=20, batch=10),
        hypothesis=Linear(features=toy.Slope()),
        agent=ff.Agent(
            problem_generator=toy.Shuffle(),
            performance_element=toy.Guess(),
            critic=toy.Truth(),
            learning_element=LMS(rate=0.05),
        ),
    )


def meddling(scenario, role, meddle):
    """The scenario with a role that calls meddle(self, hypothesis) before its work."""
    part, method = getattr(scenario.agent, role), ROLES[role]

    def work(self, *arguments):
        meddle(self, next(one for one in arguments if isinstance(one, ff.Hypothesis)))
        return getattr(type(part), method)(self, *arguments)

    meddler = type("Meddler", (type(part),), {method: work})(**part.options())
    return scenario.replace(agent=scenario.agent.replace(**{role: meddler}))


def test_python_and_yaml_wire_the_same_agent(scenario, toy_yaml, registry):
    run = ff.run(scenario)
    assert run.hypothesis.parameters() == pytest.approx([-1, 3])
    assert run.before["distance"].value > 1 > 1e-5 > run.scores["distance"].value
    assert np.array_equal(run.hypothesis.weights, ff.run(toy_yaml, plugins=registry).hypothesis.weights)
    assert not np.array_equal(run.hypothesis.weights, ff.run(scenario, seed=1).hypothesis.weights)


def test_the_loop_yields_after_each_role_and_its_messages_are_immutable(scenario):
    messages = list(ff.Run(scenario.replace(experience=ff.Experience(episodes=15, batch=10))).messages())
    assert [type(message).__name__ for message in messages] == [
        "Problems",
        "Guesses",
        "Feedback",
        "Lesson",
    ] * 2
    assert [len(problems) for problems in messages[::4]] == [10, 5]
    for message in messages:
        for name, value in vars(message).items():
            assert not (isinstance(value, np.ndarray) and value.flags.writeable)
            with pytest.raises(dataclasses.FrozenInstanceError):
                setattr(message, name, value)


def test_empty_problems_end_the_run_and_it_is_still_measured(scenario, toy):
    class Tiring(toy.Shuffle):
        def propose(self, count, hypothesis, lesson):
            return super().propose(count if self.clock.cycles < 3 else 0, hypothesis, lesson)

    run = ff.run(scenario.replace(agent=scenario.agent.replace(problem_generator=Tiring())))
    assert run.clock.episodes == run.curve.points[-1]["episodes"] == 30
    assert run.scores == run.evaluate()


def test_roles_that_are_left_out_are_neutral(scenario, toy):
    run = ff.run(
        scenario.replace(agent=ff.Agent(problem_generator=toy.Shuffle(), performance_element=toy.Guess()))
    )
    assert run.clock.episodes == 1000
    assert not run.hypothesis.weights.any()


@pytest.mark.parametrize("role", ROLES)
def test_a_failure_names_the_role_and_the_cycle(scenario, role):
    broken = meddling(scenario, role, lambda self, _: 1 / (2 - self.clock.cycles))
    with pytest.raises(
        ff.RunError, match=f"the {role.replace('_', ' ')} 'meddler' failed in cycle 3: ZeroDivision"
    ):
        ff.run(broken)


def test_a_role_that_returns_no_message_is_named(scenario):
    class Silent(ff.Critic):
        def assess(self, trace, hypothesis):
            pass

    with pytest.raises(
        ff.RunError, match=r"critic 'silent' failed in cycle 1: .*it returned NoneType, not Critique"
    ):
        ff.run(scenario.replace(agent=scenario.agent.replace(critic=Silent())))


@pytest.mark.parametrize("role", list(ROLES)[:3])
def test_only_the_learning_element_changes_the_hypothesis(scenario, role):
    with pytest.raises(ff.RunError, match="read-only"):
        ff.run(meddling(scenario, role, lambda _, hypothesis: hypothesis.weights.fill(1)))


@pytest.mark.parametrize("role", ROLES)
def test_only_the_critic_sees_labels_and_only_measures_see_test_data(scenario, role):
    seen = set()

    def look(self, hypothesis):
        for owner, part in (("own", self), ("hypothesis", hypothesis), ("features", hypothesis.features)):
            seen.update((owner, name) for name in ("labels", "held_out") if hasattr(part.context.task, name))

    ff.run(meddling(scenario, role, look))
    assert seen == ({("own", "labels")} if role == "critic" else set())


def test_features_are_fitted_without_test_data(scenario, toy):
    class Peeking(toy.Slope):
        def fit(self, task):
            self.centre = task.held_out.mean()

    with pytest.raises(ff.RunError, match="only the measures may see the task's 'held_out'"):
        ff.run(scenario.replace(hypothesis=Linear(features=Peeking())))


def test_each_part_has_its_own_stream(scenario, toy):
    plain = ff.run(scenario)
    drawing = ff.run(meddling(scenario, "critic", lambda self, _: self.rng.random(7)))
    busy = ff.run(
        scenario.replace(measures={"other": toy.Miss(points=100), "distance": toy.Miss(points=3)}),
        watch=lambda run: run.evaluate(),
    )
    for run in (drawing, busy):
        assert np.array_equal(run.hypothesis.weights, plain.hypothesis.weights)
        assert run.scores["distance"] == plain.scores["distance"]


def test_schedules_count_absolute_experience():
    clock = ff.Clock(episodes=25, steps=300)
    assert clock.read(ff.Schedule(start=1, end=0, episodes=100)) == 0.75
    assert clock.read(ff.Schedule(start=1, end=0.5, steps=100)) == 0.5
    assert clock.read(ff.Schedule(start=1, end=0.01, episodes=50, shape="geometric")) == pytest.approx(0.1)


def test_intervals_agree_with_scipy():
    from scipy import stats

    for successes in (0, 7, 40):
        score, wilson = (
            ff.Score.of_fraction(successes / 40, 40),
            stats.binomtest(successes, 40).proportion_ci(method="wilson"),
        )
        assert (score.low, score.high) == pytest.approx(tuple(wilson), abs=1e-12)
    samples = np.random.default_rng(0).normal(size=9)
    score = ff.Score.of_mean(samples)
    assert (score.low, score.high) == pytest.approx(
        tuple(stats.ttest_1samp(samples, 0).confidence_interval())
    )


def test_rows_agree_with_scipy():
    rng = np.random.default_rng(0)
    dense = rng.normal(size=(30, 8)) * (rng.random((30, 8)) < 0.2)
    rows, chosen = ff.Rows.from_dense(dense), rng.integers(30, size=50)
    assert np.array_equal(rows.take(chosen).to_scipy().toarray(), dense[chosen])
    assert np.array_equal(
        ff.Rows.join([rows, ff.Rows.from_scipy(rows.to_scipy())]).to_dense(), np.vstack([dense, dense])
    )


def test_feedback_refuses_what_a_kernel_would_read_out_of_bounds():
    rows = ff.Rows.from_dense(np.eye(2))
    for row in ([2], [-1]):
        with pytest.raises(IndexError):
            ff.Feedback(rows=rows, row=row, target=1)
    with pytest.raises(ValueError, match="'target' has shape"):
        ff.Feedback(rows=rows, target=[1, 2, 3])


def test_a_class_that_would_lose_its_arguments_or_a_method_is_refused():
    with pytest.raises(TypeError, match="must not define __init__"):
        type("Mine", (ff.Critic,), {"__init__": lambda self, rate: None})
    with pytest.raises(TypeError, match="seeds would hide the method"):
        type("Mine", (ff.Task,), {"__annotations__": {"seeds": int}})
    with pytest.raises(ff.InputError, match="give it a type"):
        type("Mine", (ff.Task,), {"prize": 0.1})(prize=0.3)


def test_a_list_of_values_must_have_one_for_each_feature():
    with pytest.raises(IndexError, match="2 values, but there are 3 features"):
        ff.Rows.from_each([[1, 2]], 3)
