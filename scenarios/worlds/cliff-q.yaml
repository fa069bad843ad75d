description: Sutton and Barto's cliff. Q-learning finds the shortest path, along the very edge.
task:
  use: grid
  map: |
    . . . . . . . . . . . .
    . . . . . . . . . . . .
    . . . . . . . . . . . .
    S C C C C C C C C C C G
  step_reward: -1
  discount: 1
  max_steps: 200
measures:
  return: return
  value: policy-value
experience: {episodes: 3000, batch: 4}
hypothesis: {use: linear, features: one-hot}
agent:
  problem_generator: {use: epsilon-greedy, explore: 0.1}
  performance_element: greedy
  critic: q-learning
  learning_element:
    use: lms
    rate: {start: 0.5, end: 0.02, episodes: 3000, shape: geometric}
