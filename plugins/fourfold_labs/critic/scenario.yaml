name: lab-critic
description: Learn checkers by self-play, with your own critic.
task: checkers
measures:
  vs_random: {use: tournament, opponent: random, games: 200}
experience: {episodes: 400, batch: 8}
hypothesis: {use: linear, features: mitchell}
agent:
  problem_generator: {use: random-openings, explore: 0.1}
  performance_element: {use: search, depth: 1}
  critic: my-critic   # yours
  learning_element: {use: lms, rate: 1e-4}
