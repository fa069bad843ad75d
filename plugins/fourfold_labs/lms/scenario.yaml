name: lab-lms
description: Learn checkers by self-play, with your own LMS rule.
task: checkers
measures:
  vs_random: {use: tournament, opponent: random, games: 200}
experience: {episodes: 200, batch: 4}
hypothesis: {use: linear, features: mitchell}
agent:
  problem_generator: {use: random-openings, explore: 0.1}
  performance_element: {use: search, depth: 1}
  critic: successor
  learning_element: {use: my-lms, rate: 1e-4}   # yours
