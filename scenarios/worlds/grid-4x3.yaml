description: Russell and Norvig's 4x3 world, learned by Q-learning with a lookup table.
task:
  use: grid
  map: |
    . . . +
    . # . -
    S . . .
  slip: 0.2
  step_reward: -0.04
  discount: 1
  max_steps: 100
measures:
  return: {use: return, episodes: 1000}
  value: policy-value
experience: {episodes: 20000, batch: 128}
hypothesis: {use: linear, features: one-hot}
agent:
  problem_generator: {use: epsilon-greedy, explore: 0.6}
  performance_element: greedy
  critic: q-learning
  learning_element:
    use: lms
    rate: {start: 0.2, end: 0.001, episodes: 20000, shape: geometric}
