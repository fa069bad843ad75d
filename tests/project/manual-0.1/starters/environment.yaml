description: Learn starter by Q-learning with a lookup table.
task: {use: starter, max_steps: 100}
measures:
  return: {use: return, episodes: 100}
experience: {episodes: 300}
hypothesis: {use: linear, features: one-hot}
agent:
  problem_generator: {use: epsilon-greedy, explore: 0.1}
  performance_element: greedy
  critic: q-learning
  learning_element: {use: lms, rate: 0.1}
