"""REINFORCE, PPO and DQN: their gradients, what they learn, and every command on their scenarios."""

import numpy as np
import pytest
from scipy import special, stats

import fourfold as ff
from fourfold.experiments import sweep
from fourfold.teaching.server.session import Session
from fourfold_worlds import Environment, Return, Transition
from fourfold_worlds.policies.likelihood import ActionsTaken

SCENARIOS = {  # the least return, and words of the explanation
    "cart-pole-reinforce": (475, "one step along the mean of A × ∇ log π"),
    "cart-pole-dqn": (475, "from the replay memory"),
    "gymnasium": (475, "probability"),
    "pendulum": (-200, "density"),
}
SMALL = {f"hypothesis.{part}.hidden": 4 for part in ("policy", "value")}


class Doors(Environment):
    """Three rooms in a row. In each, the door with the room's number pays, and the last door is locked."""

    prize: float = 1.0

    def setup(self, task):
        self.states, self.actions = 4, ("a", "b", "c", "locked")

    def reset(self):
        self.room = 0
        return 0

    def action_mask(self):
        return [True, True, True, False]

    def step(self, action):
        assert action != 3
        reward, self.room = self.prize * (action == self.room), self.room + 1
        return Transition(self.room, reward, ended=self.room == 3)


class Darts(Environment):
    """One throw at a target that moves. One of its numbers is large, and the other has no upper bound."""

    def setup(self, task):
        self.bounds, self.actions, self.action_bounds = [(0, 1)], ("x", "y"), [(1000, 3000), (5, np.inf)]

    def reset(self):
        self.place = self.rng.random()
        return [self.place]

    def step(self, action):
        miss = abs(action[0] - 1500 - 1000 * self.place) / 1000 + abs(action[1] - 7)
        return Transition([self.place], -miss, ended=True)


def run_of(name, task=None, seed=0, **changes):
    scenario = ff.Scenario.load(name, seed=seed, set=changes).replace(measures={})
    return ff.Run(scenario.replace(task=task or scenario.task))


def mean_return(run, episodes):
    return (
        run.wire(Return(episodes=episodes), "test").measure(run.spare_performer("test"), run.hypothesis).value
    )


def first_feedback(task, **changes):
    """A run whose weights are random, with its first trace and feedback."""
    run = run_of("gymnasium", task, **SMALL, **changes, **{"agent.problem_generator.steps": 24})
    for net in run.hypothesis.policy, run.hypothesis.value:
        net.weights += np.random.default_rng(0).normal(0, 0.3, len(net.weights))
    messages = run.messages()
    _, trace, feedback = next(messages), next(messages), next(messages)
    return run, trace, feedback


def log_pi_and_entropy(hypothesis, feedback):
    outputs = hypothesis.predict(feedback.rows)[feedback.row]
    if hypothesis.is_continuous:
        bell = stats.norm(outputs, np.exp(hypothesis.log_sigma))
        return bell.logpdf(feedback.action).sum(axis=1), bell.entropy().sum(axis=1)
    pi = special.softmax(outputs[:, :3], axis=1)
    return np.log(pi[np.arange(len(pi)), feedback.action]), stats.entropy(pi, axis=1)


@pytest.mark.parametrize("task", [Doors(), Darts()], ids=["masked", "continuous"])
@pytest.mark.parametrize("method", ["reinforce", "ppo"])
def test_a_step_follows_the_numerical_gradient_of_the_published_objective(task, method, numerical_gradient):
    run, _, feedback = first_feedback(task, **{"agent.learning_element": {"use": method, "entropy": 0.3}})
    hypothesis, learner, A = run.hypothesis, run.agent.learning_element, feedback.advantage
    A = A - np.median(A)
    old, followed = log_pi_and_entropy(hypothesis, feedback)[0], {}

    def one_minibatch_after_others(count):
        hypothesis.policy.weights += np.random.default_rng(1).normal(0, 0.2, len(hypothesis.policy.weights))
        yield np.arange(count)

    def objective():
        log_pi, entropy = log_pi_and_entropy(hypothesis, feedback)
        ratio = np.exp(log_pi - old)
        gain = log_pi * A if method == "reinforce" else np.minimum(ratio * A, ratio.clip(0.8, 1.2) * A)
        return np.mean(gain + 0.3 * entropy)

    learner.minibatches = one_minibatch_after_others
    learner.step = lambda likelihood, credit: followed.update(credit=credit, likelihood=likelihood)
    learner.improve(ActionsTaken(feedback, hypothesis), A)
    gradients = followed["likelihood"].gradient(followed["credit"], learner.entropy)
    for weights, gradient in zip((hypothesis.policy.weights, hypothesis.log_sigma), gradients, strict=True):
        assert gradient == pytest.approx(numerical_gradient(objective, weights), abs=1e-6)
    assert (0 < np.count_nonzero(followed["credit"]) < np.count_nonzero(A)) == (method == "ppo")


def test_advantages_sum_the_td_errors_and_a_cut_off_is_worth_its_value():
    for task in Doors(discount=0.9), Doors(discount=0.9, max_steps=2):
        run, trace, feedback = first_feedback(task, **{"agent.critic.lam": 0.5})
        V, expected = run.hypothesis.value.predict(trace.rows)[:, 0], []
        for episode in trace:
            errors = [s.reward + (0 if s.ended else 0.9 * V[s.next_row]) - V[s.row] for s in episode]
            expected += [sum(e * 0.45**k for k, e in enumerate(errors[t:])) for t in range(len(errors))]
        assert feedback.advantage == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("prize", [1e-4, 1e4])
@pytest.mark.parametrize("name", ["gymnasium", "cart-pole-reinforce"])
def test_a_policy_learns_with_a_mask_and_rewards_of_any_size(name, prize, seed):
    run = run_of(name, Doors(prize=prize), seed, **{"experience.steps": 2500, "experience.batch": 32}).train()
    assert mean_return(run, 5) == pytest.approx(3 * prize)
    first_room = run.hypothesis.features.rows(np.array([0]))
    assert run.hypothesis.value.predict(first_room)[0, 0] == pytest.approx(2.97 * prize, rel=0.2)


@pytest.mark.parametrize("seed", range(3))
def test_ppo_learns_continuous_actions_of_any_size(seed):
    run = run_of("gymnasium", Darts(), seed, **{"experience.steps": 5000, "experience.batch": 256})
    assert mean_return(run, 50) < -1
    assert mean_return(run.train(), 50) > -0.15


@pytest.mark.parametrize("seed", range(3))
def test_dqn_learns_the_true_values_and_ignores_a_locked_door(seed):
    changes = {"experience.steps": 2000, "agent.critic.lam": 0, "agent.critic.runs": 32}
    run = run_of("cart-pole-dqn", Doors(discount=0.5), seed, **changes)
    run.hypothesis.into_outputs[-1, 3] = 100
    Q = run.train().hypothesis.predict(run.hypothesis.features.rows(np.arange(3)))
    assert Q[:, :3] == pytest.approx(np.eye(3) + np.array([[0.75], [0.5], [0]]), abs=0.1)


@pytest.mark.parametrize("capacity", [50, 300])  # less than a cycle's steps, and more
def test_a_replayed_run_holds_only_recent_steps_that_followed_each_other(capacity):
    run = run_of("cart-pole-dqn", **{"experience.steps": 600, "agent.critic.capacity": capacity})
    messages = list(run.messages())
    seen = np.concatenate([trace.percepts[trace.row] for trace in messages[1::4]])
    past = messages[-2].past
    assert set(map(tuple, past.percept)) <= set(map(tuple, seen[-capacity:]))
    assert len(np.unique(past.percept, axis=0)) > 0.9 * capacity
    goes_on = np.flatnonzero(~past.last)
    assert (past.next_percept[goes_on] == past.percept[goes_on + 1]).all()


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("gymnasium", {"agent.problem_generator": "epsilon-greedy"}, "needs a SamplePolicy"),
        ("gymnasium", {"agent.critic": "q-learning"}, "needs an Advantages"),
        ("gymnasium", {"hypothesis.value.features": "numbers"}, "same features"),
        ("cart-pole-dqn", {"task.id": "Pendulum-v1"}, "needs discrete actions"),
    ],
)
def test_parts_that_do_not_fit_are_refused(name, change, words):
    with pytest.raises(ff.InputError, match=words):
        run_of(name, **change)


def short(name, steps):
    changes = {"experience.steps": steps, "agent.problem_generator.steps": 70, "task.max_steps": 30}
    changes |= {"agent.critic.capacity": 100} if "dqn" in name else {}
    return ff.Scenario.load(name, set=changes).replace(measures={"return": Return(episodes=2, points=0)})


@pytest.mark.parametrize("name", SCENARIOS)
def test_it_resumes_as_if_it_had_never_stopped_and_then_predicts(name, tmp_path):
    unbroken = ff.run(short(name, 350), out=tmp_path / "unbroken")
    ff.run(short(name, 140), out=tmp_path / "resumed")
    ff.resume(tmp_path / "resumed", set={"experience.steps": 350})
    assert (tmp_path / "resumed/agent.npz").read_bytes() == (tmp_path / "unbroken/agent.npz").read_bytes()
    question = "1 0 0.5" if name == "pendulum" else "0 0 0.1 0.5"
    assert ff.open_agent(tmp_path / "resumed").predict(question) == unbroken.predict(question) != []


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_page_explains_it(name):
    session = Session(short(name, 140))
    session.step(whole_cycle=True)
    pages = [session.inspect(message, None)["html"] for message in session.state()["messages"]]
    assert SCENARIOS[name][1] in "".join(pages) and "The target for" in pages[2]
    while not session.state()["finished"]:
        session.train(until=1.0)
    assert not session.failure and session.learned()["html"]


def test_it_can_be_swept(tmp_path):
    vary = {"agent.learning_element.clip": [0.1, 0.3]}
    found = sweep(short("pendulum", 140), seeds=2, vary=vary, out=tmp_path, jobs=1)
    assert [len(setting.finished) for setting in found.settings] == [2, 2]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", SCENARIOS)
def test_each_scenario_reaches_its_goal(name, seed):
    assert (
        mean_return(run_of(name, seed=seed).train(), 100 if name == "pendulum" else 20) >= SCENARIOS[name][0]
    )
