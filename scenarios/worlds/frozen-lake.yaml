description: Cross Gymnasium's slippery lake, by Q-learning with a lookup table.
task: {use: gymnasium, id: FrozenLake-v1, discount: 0.99, use_table: true}
measures:
  return: {use: return, episodes: 1000, points: 0}
  preview: {use: return, episodes: 20, points: 10}   # a cheaper look, for the learning curve
experience: {steps: 300000, batch: 128}
hypothesis: {use: linear, features: one-hot}
agent:
  problem_generator:
    use: epsilon-greedy
    explore: {start: 1, end: 0.1, steps: 150000}
    steps: 128
  performance_element: greedy
  critic: q-learning
  learning_element:
    use: lms
    rate: {start: 0.5, end: 0.005, steps: 300000, shape: geometric}
