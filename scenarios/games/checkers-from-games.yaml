description: Learn checkers from recorded games, by comparing the agent's moves with the masters'.
seed: 0
task: checkers-records                          # add `train: FILE.pdn` for games other than Tinsley's
measures:
  agreement: {use: agreement, points: 10}
  chance: {use: chance-agreement, points: 0}
  vs_random: {use: tournament, opponent: random, games: 400, points: 0}
  vs_material: {use: tournament, opponent: material, games: 400, points: 0}
experience: {episodes: 300000, batch: 256}      # an episode is one position
hypothesis: {use: linear, features: patterns}
agent:
  problem_generator: {use: recorded-positions, explore: 0.5}
  performance_element: {use: search, depth: 1, extend: true}
  critic: masters-move
  learning_element: {use: lms, rate: 1e-3}
