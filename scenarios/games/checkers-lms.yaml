description: Start here. Learn checkers by self-play with least mean squares, on Mitchell's six features.
seed: 0
task: checkers                                  # T
measures:                                       # P
  vs_random: {use: tournament, opponent: random, games: 400}
  vs_material: {use: tournament, opponent: material, games: 400, extend: true}
experience: {episodes: 10000, batch: 64}        # E
hypothesis: {use: linear, features: mitchell}
agent:
  problem_generator: {use: random-openings, explore: 0.02}
  performance_element: {use: search, depth: 1, extend: true}
  critic: successor
  learning_element: {use: lms, rate: 1e-4}
