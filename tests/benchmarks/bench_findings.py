"""What the manual claims about learning, over several seeds."""

from concurrent.futures import ProcessPoolExecutor
from statistics import mean

from harness import LEFT, RIGHT, figure

import fourfold as ff

COLUMNS = {"Scenario": LEFT, "With": LEFT, "Seeds": RIGHT, "Mean score (range)": LEFT, "Training, s": RIGHT}
DEPARTURES = (
    "hypothesis.features.view=mover",
    "agent.critic.side=both",
    "agent.performance_element.extend=true",
    "agent.problem_generator.explore=0.02",
    "agent.problem_generator=random-openings",
    "experience.batch=64",
)
MCTS = "measures.vs_mcts={{use: tournament, opponent: mcts, games: 40, depth: {}}}"
OWN_DRIVES = "agent.problem_generator.steps=20", "experience.episodes=1000", "experience.batch=10"
SENSES = {"interest": 6, "serve": 4, "line": 6, "hard": 3}


def games(count):
    return f"experience.episodes={count}", f"agent.learning_element.rate.episodes={count}"


# Each is a scenario, its changes, the number of seeds, and the measures to show.
FINDINGS = [
    ("checkers-textbook", (), 10, "vs_random"),
    *(("checkers-textbook", (change,), 10, "vs_random") for change in DEPARTURES),
    ("checkers-lms", ("measures.vs_material.depth=4",), 10, "vs_random vs_material"),
    ("checkers-strong", (), 3, "vs_material vs_deeper_material"),
    *(("checkers-strong", (MCTS.format(depth),), 3, "vs_mcts") for depth in (4, 8)),
    ("checkers-strong", games(30_000), 2, "vs_material"),
    ("checkers-strong", ("agent.critic=tree-strap", *games(15_000)), 2, "vs_material"),
    *(
        ("checkers-from-games", (f"hypothesis.features={name}",), 2, "agreement vs_material")
        for name in ("mitchell", "samuel", "patterns")
    ),
    *((name, (), 10, "value") for name in ("grid-4x3", "cliff-q", "cliff-sarsa")),
    *((name, (), 5, "return") for name in ("frozen-lake", "taxi", "cart-pole", "mountain-car")),
    ("steering", (), 10, "on_road"),
    ("steering-undisplaced", (), 10, "on_road"),
    ("steering-undisplaced", OWN_DRIVES, 10, "on_road"),
    *(("word-senses", (f"task.word={word}",), 5, "accuracy") for word in SENSES),
    *(
        ("word-senses-unsupervised", (f"task.word={word}", f"task.clusters={count}"), 5, "adjusted_rand")
        for word, count in SENSES.items()
    ),
]


def rows(wanted):
    chosen = [finding for finding in FINDINGS if wanted(finding[0])]
    with ProcessPoolExecutor() as pool:
        trials = [
            [pool.submit(trial, name, changes, seed, measures.split()) for seed in range(seeds)]
            for name, changes, seeds, measures in chosen
        ]
        for (name, changes, seeds, measures), futures in zip(chosen, trials, strict=True):
            seconds, *scores = zip(*(future.result() for future in futures), strict=True)
            found = "<br>".join(map(summary, measures.split(), scores))
            changed = "<br>".join(f"`{change}`" for change in changes)
            yield [f"`{name}`", changed, str(seeds), found, figure(mean(seconds))]


def trial(name, changes, seed, measures):
    """The seconds of training, and each final score."""
    scenario = ff.Scenario.load(name, seed=seed, set=list(changes))
    run = ff.Run(scenario.replace(measures={}), threads=1).train()
    run.scenario.measures = scenario.measures  # only now, so that there is no curve to wait for
    return run.train_seconds, *(run.measure(measure).value for measure in measures)


def summary(measure, scores):
    middle, low, high = (ff.Score.text(of(scores)) for of in (mean, min, max))
    return f"{measure} {middle}" + (f" ({low} to {high})" if low != high else "")
