"""Policy gradients and DQN over several seeds, and Stable-Baselines3's PPO on the pendulum.

Run as a script, this file is that peer, and imports nothing of Fourfold's.
"""

import os
import time
from statistics import mean

from harness import LEFT, PEERS_PYTHON, RIGHT, figure, fourfold, has_peer, python

COLUMNS = {"Scenario": LEFT, "Environment": LEFT, "Return, for each seed": LEFT}
COLUMNS |= {"Training, CPU s": RIGHT, "Command, CPU s": RIGHT}
PEER = "Stable-Baselines3's PPO"
RUNS = [  # a scenario, its environment, and the number of seeds
    ("cart-pole-reinforce", "CartPole-v1", 5),
    ("cart-pole-dqn", "CartPole-v1", 5),
    ("gymnasium", "CartPole-v1", 5),
    ("gymnasium", "Acrobot-v1", 5),
    *(
        ("gymnasium", id, 3)
        for id in ("Taxi-v4", "FrozenLake-v1", "Blackjack-v1", "MountainCarContinuous-v0")
    ),
    ("pendulum", "Pendulum-v1", 5),
]
MORE_EPISODES = {"FrozenLake-v1": 1000, "Blackjack-v1": 20_000}  # whose returns depend much on luck


def with_processor_time(command):
    """What a process printed, and its CPU seconds."""
    before = os.times()
    output, after = command().output, os.times()
    return output, after.children_user + after.children_system - before.children_user - before.children_system


def trial(name, id, seed):
    """The CPU seconds of setting up and training, and the final return."""
    import fourfold as ff

    more = {"measures.return.episodes": MORE_EPISODES[id]} if id in MORE_EPISODES else {}
    scenario, started = ff.Scenario.load(name, seed=seed, set={"task.id": id} | more), time.process_time()
    run = ff.Run(scenario.replace(measures={}), threads=1).train()
    seconds, run.scenario.measures = time.process_time() - started, scenario.measures
    return seconds, run.measure("return").value


def row(name, id, seeds):
    seconds, returns = zip(*(trial(name, id, seed) for seed in range(seeds)), strict=True)
    _, whole = with_processor_time(lambda: fourfold("run", name, "--set", f"task.id={id}"))
    return [f"`{name}`", id, ", ".join(f"{one:.4g}" for one in returns), figure(mean(seconds)), figure(whole)]


def rows(wanted):
    import fourfold as ff

    ff.run("gymnasium", set={"experience.steps": 1})  # load the libraries and kernels
    yield from (row(*run) for run in RUNS if wanted(f"{run[0]} {run[1]}"))
    if wanted(PEER) and has_peer(PEER):
        output, whole = with_processor_time(lambda: python(__file__, executable=PEERS_PYTHON))
        seconds, mean_return = map(float, output.split())
        yield [PEER, "Pendulum-v1", f"{mean_return:.4g}", figure(seconds), figure(whole)]


def peer():
    """PPO with the settings that RL Baselines3 Zoo publishes for Pendulum-v1, tested on 500 episodes."""
    import stable_baselines3
    import torch
    from stable_baselines3.common.env_util import make_vec_env
    from stable_baselines3.common.evaluation import evaluate_policy

    torch.set_num_threads(1)
    model = stable_baselines3.PPO(
        "MlpPolicy", make_vec_env("Pendulum-v1", 4, 0), n_steps=1024, gae_lambda=0.95, gamma=0.9, n_epochs=10,
        ent_coef=0.0, learning_rate=1e-3, clip_range=0.2, use_sde=True, sde_sample_freq=4, seed=0,
        device="cpu",
    )  # fmt: skip
    started = time.process_time()
    model.learn(100_000)
    seconds = time.process_time() - started
    return seconds, float(evaluate_policy(model, make_vec_env("Pendulum-v1", 100, 1000), 500)[0])


if __name__ == "__main__":
    print(*peer())
