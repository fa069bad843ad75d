description: Learn Connect Four by self-play.
task: connect-four
measures:
  vs_random: {use: tournament, games: 400, points: 5}
experience: {episodes: 2000, batch: 20}
hypothesis: {use: linear, features: fours, limit: 100}
agent:
  problem_generator: {use: random-openings, explore: 0.1}
  performance_element: {use: search, depth: 1}
  critic: lambda-return
  learning_element: {use: lms, rate: 1e-3}
