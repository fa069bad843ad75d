extends: grid-4x3
experience: {episodes: 3200, batch: 16}
hypothesis: {use: two-tables, features: one-hot}
agent:
  problem_generator: {use: epsilon-greedy, explore: 0.3}
  critic: double-q
  learning_element: take-turns
