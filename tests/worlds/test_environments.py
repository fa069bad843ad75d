"""The interface that outside authors use, and the critics' arithmetic."""

import re
from pathlib import Path

import numpy as np
import pytest

import fourfold as ff
from fourfold.runs.archive import load_archive, save_archive
from fourfold_worlds import (
    TD,
    Dynamics,
    Environment,
    KnownEnvironment,
    MonteCarlo,
    QLearning,
    Sarsa,
    Steps,
    Transition,
)


class Corridor(Environment):
    """Either action moves on and earns 1. The episode ends at square 3."""

    actions = ("walk", "run")
    states = 4

    def reset(self):
        self.square = 0
        return 0

    def step(self, action):
        self.square += 1
        return Transition(self.square, 1.0, ended=self.square == 3)


class Bandit(Environment):
    """Five arms; the last pays best."""

    actions = tuple("abcde")
    states = 1

    def reset(self):
        return 0

    def step(self, action):
        return Transition(0, self.rng.normal(action / 4), ended=True)


class Weather(Environment):
    """Percepts are words, so it needs features of its own."""

    actions = ("hat", "umbrella")

    def reset(self):
        self.sky = ("sun", "rain")[self.rng.integers(2)]
        return self.sky

    def step(self, action):
        reward = float(action == (self.sky == "rain"))
        return Transition(self.reset(), reward)


class Sky(ff.Features):
    names = ("sun", "rain")

    def extract(self, sky):
        return [sky == name for name in self.names]


class PlainQ(ff.Critic):
    """Q-learning, as a student would write it."""

    def assess(self, trace: Steps, hypothesis):
        q, target = hypothesis.predict(trace.rows), []
        for episode in trace:
            for step in episode:
                target.append(step.reward + (0 if step.ended else q[step.next_row].max()))
        return ff.Feedback(rows=trace.rows, row=trace.row, output=trace.action, target=target)


def scenario(task, **changes):
    base = {"task": task, "measures.value": None, "measures.return": {"episodes": 100, "points": 0}}
    return ff.Scenario.load("grid-4x3", set=base | {"experience.batch": 16} | changes)


def targets(critic, max_steps=None, steps=None, explore=None):
    """Walking is worth 10 times the square's number, and running 1 less."""
    run = ff.Run(scenario(Corridor(discount=0.5, max_steps=max_steps), **{"agent.critic": critic}))
    run.hypothesis.weights[:] = 10 * np.arange(4)[:, None] - [0, 1]
    for seed in range(100):
        problems = ff.Problems(
            seeds=np.array([seed]), steps=steps, explore=ff.Exploration(epsilon=bool(explore))
        )
        trace = run.agent.performance_element.perform(problems, run.hypothesis)
        if not explore or trace.action.tolist() == explore:
            return run.agent.critic.assess(trace, run.hypothesis).target.tolist()
    raise AssertionError("no episode took those actions")


@pytest.mark.parametrize("critic", [QLearning(), Sarsa(), TD(lam=0)], ids=repr)
def test_a_cut_off_is_bootstrapped_and_a_real_ending_is_not(critic):
    assert targets(critic) == [6, 11, 1]
    assert targets(critic, max_steps=3) == [6, 11, 1]
    assert targets(critic, max_steps=2) == [6, 11]
    assert targets(critic, steps=2) == [6, 11]


def test_monte_carlo_sums_the_rewards():
    assert targets(MonteCarlo()) == [1.75, 1.5, 1]
    assert targets(MonteCarlo(), max_steps=2) == [6.5, 11]


def test_an_exploratory_action_cuts_q_lambda_but_not_sarsa():
    assert targets(QLearning(lam=0.5), explore=[0, 1, 0]) == [6, 6.25, 1]
    assert targets(Sarsa(), explore=[0, 1, 0]) == [5.5, 11, 1]
    assert targets(Sarsa(lam=0.5), explore=[0, 1, 0]) == [1 + 0.5 * (9 + 6.25) / 2, 6.25, 1]


def test_a_critic_in_plain_python_learns_the_same_weights():
    short = {"experience.episodes": 200, "measures.return": None}
    ours, theirs = ff.run("grid-4x3", set=short), ff.run("grid-4x3", set=short | {"agent.critic": PlainQ})
    assert ours.hypothesis.weights.any()
    assert np.array_equal(ours.hypothesis.weights, theirs.hypothesis.weights)


def test_an_episode_goes_on_across_cycles():
    changes = {"agent.problem_generator.steps": 2, "experience": {"episodes": 2, "batch": 2}}
    traces = [m for m in ff.Run(scenario(Corridor, **changes)).messages() if isinstance(m, Steps)]
    assert [trace.percepts[trace.row].tolist() for trace in traces] == [[0, 1], [2, 0], [1, 2]]
    assert [trace.returns.tolist() for trace in traces] == [[], [3], [3]]
    assert [[len(episode.earlier) for episode in trace] for trace in traces] == [[0], [2, 0], [1]]
    assert traces[0].next_action[-1] == traces[1].action[0]


@pytest.mark.parametrize("seed", range(3))
def test_the_bonus_finds_a_bandits_best_arm_and_stays_with_it(seed):
    changes = {"agent.problem_generator": {"use": "rarely-tried", "bonus": 1}, "experience.episodes": 3000}
    run = ff.run(scenario(Bandit, **changes, **{"agent.learning_element.rate": 0.02}), seed=seed)
    tries = run.agent.problem_generator.tries.counts[0]
    assert run.predict("0") == ["e"]
    assert tries.min() > 0
    assert tries[-1] > 2000


class Forest(KnownEnvironment):
    """Trees grow for two steps, unless they burn. Cutting earns the square of their age."""

    actions = ("grow", "cut")
    states = 3
    oldest = 2

    def setup(self, task):
        successor = np.array([[[min(age + 1, self.oldest), 0], [0, 0]] for age in range(3)])
        reward = np.array([[[0.0, 0], [age**2] * 2] for age in range(3)])
        self.dynamics = Dynamics(np.tile([0.9, 0.1], (3, 2, 1)), successor, reward, reward < 0, np.array([0]))


def test_an_outside_environment_with_known_rules_is_learned_and_solved():
    changes = {"measures.value": "policy-value", "experience.episodes": 100}
    run = ff.run(scenario(Forest(discount=0.9, max_steps=200), **changes))
    assert run.predict("0\n1\n2") == ["grow", "grow", "cut"]
    assert run.scores["value"].value == pytest.approx(run.scores["value"].details["optimum"])


def test_known_rules_that_a_kernel_would_misread_are_refused():
    class Overgrown(Forest):
        oldest = 3

    class Stepping(Forest):
        step = Corridor.step

    for task, cause in [(Overgrown, "only states that exist"), (Stepping, "not in `step`")]:
        with pytest.raises(ff.RunError, match=cause):
            ff.Run(scenario(task))


WEATHER = {"hypothesis.features": Sky, "experience.episodes": 40, "agent.problem_generator.steps": 7}


def test_percepts_can_be_any_objects():
    assert ff.run(scenario(Weather(max_steps=20, discount=0.5), **WEATHER)).scores["return"].value == 20


SHORT = {"experience.steps": 1500, "agent.problem_generator.steps": 7, "measures.return": None}
RARE = {"agent.problem_generator": {"use": "rarely-tried", "steps": 7}}


@pytest.mark.parametrize(
    "load",
    [
        lambda: ff.Scenario.load("grid-4x3", set=SHORT | RARE),
        lambda: ff.Scenario.load("cart-pole", set=SHORT | RARE | {"measures.preview": None}),
        lambda: ff.Scenario.load("frozen-lake", set=SHORT | {"task.id": "Taxi-v4", "measures.preview": None}),
        lambda: ff.Scenario.load("vacuum-learning", set=SHORT),
        lambda: scenario(Weather(max_steps=20), **WEATHER),
    ],
    ids=["grid", "cart-pole", "taxi", "vacuum", "weather"],
)
def test_resuming_within_an_episode_changes_no_bit(load, tmp_path):
    whole, part = ff.Run(load()).train(), ff.Run(load())
    for message in part.messages():
        under_way = part.agent.performance_element.architecture.unfinished.actions
        if isinstance(message, ff.Lesson) and part.clock.steps > 300 and under_way:
            break
    assert part.progress < 1
    save_archive(tmp_path / "checkpoint.npz", part.checkpoint())
    resumed = ff.Run(load(), checkpoint=load_archive(tmp_path / "checkpoint.npz")).train()
    assert np.array_equal(whole.hypothesis.weights, resumed.hypothesis.weights)
    assert whole.clock == resumed.clock


def test_a_percept_out_of_range_stops_the_run():
    class Short(Corridor):
        states = 2

    with pytest.raises(ff.RunError, match="has 2 states, but gave the percept 2"):
        ff.run(scenario(Short))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"agent.problem_generator": "exploring-starts"}, "cannot begin an episode in a chosen state"),
        ({"hypothesis.features": "tiles"}, "Use 'one-hot'"),
        ({"measures.value": "policy-value"}, "does not fit"),
    ],
)
def test_parts_that_do_not_fit_are_refused(changes, message):
    with pytest.raises(ff.InputError, match=message):
        ff.Run(scenario(Corridor, **changes))


def test_the_loop_names_no_kind_of_task():
    source = Path(ff.loop.__code__.co_filename).read_text("utf-8").lower()
    assert not re.search("environment|grid|vacuum|gym|game|checkers|steer|reward|label", source)


class PlainBonus(ff.ProblemGenerator):
    def propose(self, count, hypothesis, lesson):
        return ff.Problems(seeds=self.seeds(count), explore=ff.Exploration(bonus=4.0))


def test_a_plain_bonus_learns_as_the_generator_with_its_own_counts_does():
    short = {"experience": {"episodes": 64, "batch": 8}, "measures.return": None}
    runs = [
        ff.run("grid-4x3", set=short | {"agent.problem_generator": g}) for g in (PlainBonus, "rarely-tried")
    ]
    assert runs[0].hypothesis.weights.any()
    assert np.array_equal(runs[0].hypothesis.weights, runs[1].hypothesis.weights)


def test_whole_episodes_number_their_rows_alike_after_a_resume():
    load = lambda: scenario(Corridor, **{"agent.critic": PlainQ, "experience.episodes": 32})  # noqa: E731
    part = ff.Run(load())
    next(message for message in part.messages() if isinstance(message, ff.Lesson))
    resumed = ff.Run(load(), checkpoint=part.checkpoint()).train()
    assert np.array_equal(ff.Run(load()).train().lesson.item, resumed.lesson.item)


@pytest.mark.parametrize("critic", [QLearning(), Sarsa(lam=0.5), TD(), MonteCarlo()], ids=repr)
def test_the_sum_that_a_critic_shows_gives_its_target(critic):
    run = ff.Run(scenario(Corridor(discount=0.5), **{"agent.critic": critic}))
    run.hypothesis.weights[:] = 10 * np.arange(4)[:, None] - [0, 1]
    trace = run.agent.performance_element.perform(ff.Problems(seeds=np.arange(1)), run.hypothesis)
    feedback = run.agent.critic.assess(trace, run.hypothesis)
    for example in range(3):
        *terms, (rule, target) = list(run.agent.critic.explain(trace, feedback, example, run.hypothesis))[
            -1
        ].rows
        rule = rule.partition("=")[2].replace("×", "*")
        for name, value in terms:
            symbol = name.removesuffix(", by the present weights")
            rule = rule.replace(symbol.rpartition(", ")[2] if symbol == name else symbol, f"({value})")
        assert eval(rule) == pytest.approx(target)
