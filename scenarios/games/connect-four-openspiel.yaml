description: Learn OpenSpiel's Connect Four by self-play, from its observation tensor.
seed: 0
task: {use: openspiel, game: connect_four}
measures:
  vs_random: {use: tournament, opponent: random, games: 400, plies: 2, points: 0}
  one_ply: {use: tournament, opponent: random, games: 400, plies: 2, depth: 1, points: 4}
experience: {episodes: 600, batch: 10}
hypothesis: {use: linear, features: observation-tensor, limit: 100}
agent:
  problem_generator: {use: random-openings, explore: 0.2}
  performance_element: {use: search, depth: 2}
  critic: {use: lambda-return, lam: 0.7}
  learning_element: {use: lms, rate: {start: 0.006, end: 0.001, episodes: 600}}
