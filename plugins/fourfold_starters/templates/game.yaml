description: Learn starter by self-play.
task: starter
measures:
  vs_random: {use: tournament, opponent: random, games: 400, plies: 0, points: 10}
experience: {episodes: 5000, batch: 50}
hypothesis: {use: linear, features: n-tuples, limit: 100}
agent:
  problem_generator: {use: random-openings, explore: 0.1}
  performance_element: {use: search, depth: 1}
  critic: lambda-return
  learning_element: {use: lms, rate: 0.005}
