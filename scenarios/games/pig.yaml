description: Learn the dice game Pig by self-play, and be measured exactly against perfect play.
seed: 0
task: pig
measures:
  vs_optimal: {use: vs-optimal, points: 2}
  vs_random: {use: tournament, games: 400, plies: 0}
experience: {episodes: 40000, batch: 50}
hypothesis: {use: linear, features: pig-tiles}
agent:
  problem_generator: {use: standard-start, explore: 0.1}
  performance_element: {use: search, depth: 1, extend: true}   # extend: average over the roll of the die
  critic: tree-strap                                           # a position's target is that search's value
  learning_element: {use: lms, rate: {start: 0.06, end: 0.001, episodes: 40000}}
