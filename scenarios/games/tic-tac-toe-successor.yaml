description: Tic-tac-toe again, with Mitchell's successor rule as the critic. Its values can be checked against the true ones.
extends: tic-tac-toe.yaml
experience: {episodes: 20000, batch: 200}
agent:
  problem_generator: {use: random-openings, plies: 8}   # the rule skips random moves, so vary the starts instead
  critic: successor
