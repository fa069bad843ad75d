"""Reinforcement learning against two peers, in CPU time on one thread. Run it by hand:

    python tests/benchmarks/bench_worlds.py grid
    python tests/benchmarks/bench_worlds.py cart-pole [PYTHON]

PYTHON is an interpreter that has Stable-Baselines3; by default, this one.
"""

import json
import random
import subprocess
import sys
import time
from statistics import median

SEEDS = range(5)
SOLVED, TRIALS = 475, 100  # Gymnasium's threshold for CartPole-v1, as a mean over this many episodes
CHECK_EVERY = 5000  # steps; the checks are not timed
GRID_BATCHES = (16, 128, 1024)


def plain_q_learning(dynamics, episodes, epsilon, limit, seed):
    """The textbook loop, on lists and local names alone, with the scenario's settings."""
    chance, successor, reward, ends, first = (part.tolist() for part in dynamics)
    outcomes = [
        [list(zip(*parts, strict=True)) for parts in zip(*state, strict=True)]
        for state in zip(chance, successor, reward, ends, strict=True)
    ]
    q, uniform, steps = [[0.0] * 4 for _ in chance], random.Random(seed).random, 0
    for episode in range(episodes):
        rate, state = 0.2 * (0.001 / 0.2) ** (episode / episodes), first[0]
        for _ in range(limit):
            values = q[state]
            action = int(uniform() * 4) if uniform() < epsilon else values.index(max(values))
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


def unmeasured(name, seed, changes=()):
    import fourfold as ff

    scenario = ff.Scenario.load(name, set=changes).replace(seed=seed, measures={})
    return ff.Run(scenario, threads=1)


def grid():
    import numpy as np

    from fourfold_worlds.dynamics import greedy_policy

    warm = unmeasured("grid-fast", 0).train()
    task, epsilon = warm.task, warm.agent.problem_generator.epsilon
    start = task.dynamics.first[0]

    def plain(seed):
        return plain_q_learning(task.dynamics, warm.experience.episodes, epsilon, task.limit, seed)

    def ours(seed, batch):
        run = unmeasured("grid-fast", seed, {"experience.batch": batch})
        return run.train().hypothesis.weights, run.clock.steps

    def report(label, learn, *arguments, peer=None):
        speeds, gaps = [], []
        for seed in SEEDS:
            started = time.process_time()
            q, steps = learn(seed, *arguments)
            speeds.append(steps / (time.process_time() - started))
            gaps.append((task.optimal_values() - task.policy_values(greedy_policy(np.array(q))))[start])
        speed = median(speeds)
        print(f"{label:22} {speed / 1e6:5.1f}M steps/s  {speed / (peer or speed):4.1f}x  gap {max(gaps):.4f}")
        return speed

    peer = report("plain Python", plain)
    for batch in GRID_BATCHES:
        report(f"Fourfold, batch {batch}", ours, batch, peer=peer)


class Stopwatch:
    """Times a training run, and notes when it first passes a test. The test's own time is left out."""

    def __init__(self, mean_return):
        self.mean_return, self.first, self.due = mean_return, None, CHECK_EVERY
        self.started = time.process_time()

    def look(self, steps):
        if self.first is None and steps >= self.due:
            now, self.due = time.process_time(), self.due + CHECK_EVERY
            if self.mean_return() >= SOLVED:
                self.first = now - self.started
            self.started += time.process_time() - now

    def result(self):
        whole = time.process_time() - self.started
        return {"first": self.first or whole, "whole": whole, "return": self.mean_return()}


def fourfold_cart_pole(seed):
    from fourfold_worlds import Return

    run = unmeasured("cart-pole", seed)
    measure, performer = run.wire(Return(episodes=TRIALS), "test"), run.spare_performer("test")
    watch = Stopwatch(lambda: measure.measure(performer, run.hypothesis).value)
    run.train(lambda run: watch.look(run.clock.steps))
    return watch.result()


def ppo_cart_pole(seed):
    """PPO with the settings that RL Baselines3 Zoo publishes for CartPole-v1."""
    import torch
    from stable_baselines3 import PPO
    from stable_baselines3.common.env_util import make_vec_env
    from stable_baselines3.common.evaluation import evaluate_policy

    torch.set_num_threads(1)
    model = PPO(
        "MlpPolicy", make_vec_env("CartPole-v1", 8, seed), n_steps=32, batch_size=256, gae_lambda=0.8,
        gamma=0.98, n_epochs=20, ent_coef=0.0, learning_rate=lambda left: 1e-3 * left,
        clip_range=lambda left: 0.2 * left, seed=seed, device="cpu",
    )  # fmt: skip
    trials = make_vec_env("CartPole-v1", TRIALS, 1000 + seed)
    watch = Stopwatch(lambda: float(evaluate_policy(model, trials, TRIALS)[0]))
    model.learn(100_000, callback=lambda *_: watch.look(model.num_timesteps) or True)
    return watch.result()


def ppo():
    print(json.dumps([ppo_cart_pole(seed) for seed in SEEDS]))


def cart_pole(python=sys.executable):
    unmeasured("cart-pole", 0, {"experience.steps": 100}).train()  # load the kernels
    theirs = json.loads(subprocess.run([python, __file__, "ppo"], stdout=subprocess.PIPE, check=True).stdout)
    ours = [fourfold_cart_pole(seed) for seed in SEEDS]
    for label, runs in (("Fourfold", ours), ("PPO", theirs)):
        print(f"{label:9} final returns", *(f"{run['return']:.0f}" for run in runs))
    for key, label in (("first", "until first solved"), ("whole", "whole run")):
        mine, peer = (median(run[key] for run in runs) for runs in (ours, theirs))
        print(f"{label:19} Fourfold {mine:5.2f} s  PPO {peer:5.2f} s  ratio {mine / peer:.2f}")


if __name__ == "__main__":
    name, *arguments = sys.argv[1:] or ["grid"]
    {"grid": grid, "cart-pole": cart_pole, "ppo": ppo}[name](*arguments)
