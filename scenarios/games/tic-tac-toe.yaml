description: Learn tic-tac-toe by self-play with a lookup table, and set the learned values beside the true ones.
task: tic-tac-toe
measures:
  sound_moves: {use: sound-moves, points: 10}
  vs_random: {use: tournament, games: 200, plies: 0, points: 10}
experience: {episodes: 6000, batch: 50}
hypothesis: {use: linear, features: one-hot-positions}
agent:
  problem_generator: {use: standard-start, explore: 0.9}
  performance_element: {use: search, depth: 1}
  critic: {use: lambda-return, lam: 0}
  learning_element: {use: lms, rate: 1}     # the game has no chance, so a table can take each target whole
