"""Reinforcement learning against plain Python loops and Stable-Baselines3's PPO.

With the name of a peer's script as its argument, this file is that script, and imports nothing of Fourfold's.
"""

import json
import random
import sys
import time
from statistics import median

from harness import PEERS_PYTHON, Race, fourfold, has_peer, python, timed

GRID = ("...+", ".#.-", "S...")
MOVES = ((0, -1), (1, 0), (0, 1), (-1, 0))
SEEDS = range(3)
SOLVED, TRIALS = 475, 100  # Gymnasium's threshold for CartPole-v1, as a mean over this many episodes
CHECK_EVERY = 5000  # steps; the checks are not timed
PLAIN, PPO = "a plain Python loop", "Stable-Baselines3's PPO"


def grid_outcomes():
    """For each state and action of the 4x3 world: (chance, successor, reward, ends), and the start."""
    places = [(x, y) for y, row in enumerate(GRID) for x, square in enumerate(row) if square != "#"]

    def outcome(place, way, chance):
        there = place[0] + MOVES[way % 4][0], place[1] + MOVES[way % 4][1]
        x, y = there if there in places else place
        return chance, places.index((x, y)), {"+": 1, "-": -1}.get(GRID[y][x], -0.04), GRID[y][x] in "+-"

    def outcomes(place, way):
        return [outcome(place, way, 0.8), outcome(place, way - 1, 0.1), outcome(place, way + 1, 0.1)]

    return [[outcomes(place, way) for way in range(4)] for place in places], places.index((0, 2))


def plain_grid(episodes=20_000):
    """The textbook loop, on lists and local names alone, with the settings of `grid-4x3`."""
    outcomes, first = grid_outcomes()
    q, uniform, steps = [[0.0] * 4 for _ in outcomes], random.Random(0).random, 0
    for episode in range(episodes):
        rate, state = 0.2 * (0.001 / 0.2) ** (episode / episodes), first
        for _ in range(100):
            values = q[state]
            action = int(uniform() * 4) if uniform() < 0.6 else values.index(max(values))
            luck = uniform()
            for outcome in outcomes[state][action]:
                luck -= outcome[0]
                if luck < 0:
                    break
            _, state, earned, ended = outcome
            values[action] += rate * ((earned if ended else earned + max(q[state])) - values[action])
            steps += 1
            if ended:
                break
    return q, steps


def plain_frozen_lake(steps=300_000):
    """The same loop around Gymnasium, with the settings of `frozen-lake`."""
    import gymnasium

    env, chance = gymnasium.make("FrozenLake-v1"), random.Random(0)
    q, (state, _) = [[0.0] * 4 for _ in range(16)], env.reset(seed=0)
    for step in range(steps):
        epsilon, rate = max(0.1, 1 - 1.8 * step / steps), 0.5 * 0.01 ** (step / steps)
        values = q[state]
        action = chance.randrange(4) if chance.random() < epsilon else values.index(max(values))
        state, reward, ended, cut_off, _ = env.step(action)
        values[action] += rate * (reward + (0 if ended else 0.99 * max(q[state])) - values[action])
        if ended or cut_off:
            state, _ = env.reset()
    return q


def unmeasured(name, seed=0, changes=()):
    import fourfold as ff

    return ff.Run(ff.Scenario.load(name, set=changes).replace(seed=seed, measures={}), threads=1)


def training(name, changes=(), repeats=5):
    """The least seconds that training takes, and the trained run."""
    runs = iter([unmeasured(name, changes=changes) for _ in range(repeats)])
    return timed(lambda: next(runs).train(), repeats)


def score(run, measure, weights=None):
    """A run's score, or that of a peer's table in its place."""
    if weights is not None:
        run.hypothesis.weights[:] = weights
    return run.wire(measure, "test").measure(run.spare_performer("test"), run.hypothesis).value


def grid_race(name):
    from fourfold_worlds import PolicyValue

    ours, run = training(name)
    theirs, (q, steps) = timed(lambda: plain_grid(run.clock.episodes))
    values = f"policies worth {score(run, PolicyValue()):.3f} and {score(run, PolicyValue(), q):.3f}"
    work = f"Q-learning, {run.clock.episodes:,} episodes (`{name}`)"
    return Race(work, PLAIN, ours, theirs * run.clock.steps / steps, values)


def frozen_lake_race():
    from fourfold_worlds import Return

    (ours, run), (theirs, q) = training("frozen-lake", repeats=2), timed(plain_frozen_lake, 2)
    test = Return(episodes=1000)
    returns = f"returns {score(run, test):.2f} and {score(run, test, q):.2f}"
    return Race("Q-learning on FrozenLake, 300,000 steps (`frozen-lake`)", PLAIN, ours, theirs, returns)


class Stopwatch:
    """Times training until it first passes a test. The test's own time is left out."""

    def __init__(self, mean_return):
        self.mean_return, self.seconds, self.due = mean_return, None, CHECK_EVERY
        self.started = time.perf_counter()

    def is_solved(self, steps):
        if steps >= self.due:
            now, self.due = time.perf_counter(), self.due + CHECK_EVERY
            if self.mean_return() >= SOLVED:
                self.seconds = now - self.started
            self.started += time.perf_counter() - now
        return self.seconds is not None


def fourfold_until_solved(seed):
    import fourfold as ff
    from fourfold_worlds import Return

    run = unmeasured("cart-pole", seed)
    watch = Stopwatch(lambda: score(run, Return(episodes=TRIALS)))
    next(m for m in run.messages() if isinstance(m, ff.Lesson) and watch.is_solved(run.clock.steps))
    return watch.seconds


def ppo(seed):
    """PPO with the settings that RL Baselines3 Zoo publishes for CartPole-v1, and a test of it."""
    import stable_baselines3
    import torch
    from stable_baselines3.common.env_util import make_vec_env
    from stable_baselines3.common.evaluation import evaluate_policy

    torch.set_num_threads(1)
    model = stable_baselines3.PPO(
        "MlpPolicy", make_vec_env("CartPole-v1", 8, seed), n_steps=32, batch_size=256, gae_lambda=0.8,
        gamma=0.98, n_epochs=20, ent_coef=0.0, learning_rate=lambda left: 1e-3 * left,
        clip_range=lambda left: 0.2 * left, seed=seed, device="cpu",
    )  # fmt: skip
    trials = make_vec_env("CartPole-v1", TRIALS, 1000 + seed)
    return model, lambda: float(evaluate_policy(model, trials, TRIALS)[0])


def ppo_until_solved(seed):
    model, mean_return = ppo(seed)
    watch = Stopwatch(mean_return)
    model.learn(100_000, callback=lambda *_: not watch.is_solved(model.num_timesteps))
    return watch.seconds


def ppo_script():
    model, mean_return = ppo(0)
    model.learn(100_000)
    return mean_return()


SCRIPTS = {
    "grid": lambda: plain_grid()[1],
    "ppo": ppo_script,
    "ppo-until-solved": lambda: median(map(ppo_until_solved, SEEDS)),
}


def races():
    yield grid_race("grid-4x3")
    yield grid_race("grid-fast")
    ours, theirs = fourfold("run", "grid-4x3", "--threads", 1), python(__file__, "grid")
    outcome = "only ours measures, saves and reports"
    yield Race("`fourfold run grid-4x3`", PLAIN, ours.seconds, theirs.seconds, outcome)
    yield frozen_lake_race()
    if not has_peer(PPO):
        return

    unmeasured("cart-pole", changes={"experience.steps": 100}).train()  # load the kernels
    ours, theirs = (
        median(map(fourfold_until_solved, SEEDS)),
        float(python(__file__, "ppo-until-solved", executable=PEERS_PYTHON).output),
    )
    yield Race(
        f"`cart-pole` until its return reaches {SOLVED}, median of {len(SEEDS)} seeds", PPO, ours, theirs
    )
    ours = fourfold("run", "cart-pole", "--threads", 1, "--json")
    theirs = python(__file__, "ppo", executable=PEERS_PYTHON)
    outcome = (
        f"returns {json.loads(ours.output)['measures']['return']['value']:.0f} and {float(theirs.output):.0f}"
    )
    yield Race("`fourfold run cart-pole`", PPO, ours.seconds, theirs.seconds, outcome)


if __name__ == "__main__":
    print(SCRIPTS[sys.argv[1]]())
