description: TD-Gammon in small. A network learns OpenSpiel's backgammon by self-play, with TD(λ).
seed: 0
task: {use: openspiel, game: backgammon}
measures:
  vs_random: {use: tournament, opponent: random, games: 200, plies: 0, points: 0}
experience: {episodes: 1500, batch: 2}
hypothesis: {use: mlp, features: observation-tensor, hidden: 40, limit: 100}
agent:
  problem_generator: standard-start             # the dice do all the exploring
  performance_element: {use: search, depth: 1}  # it judges the board after its move, before the next roll
  critic: {use: lambda-return, lam: 0.7}
  learning_element: {use: backpropagation, rate: {start: 4e-5, end: 1e-5, episodes: 1500}}
