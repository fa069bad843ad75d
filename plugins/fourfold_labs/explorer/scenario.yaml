name: lab-explorer
description: A small prize lies near the start, and a large one far away. Your problem generator must find it.
task:
  use: grid
  map: |
    S . + # . . . .
    . # # # . # # .
    . . . . . # . .
    # # . # # # . #
    . . . . . # . T
  squares:
    T: {reward: 10, ends: true}
  step_reward: -0.04
  discount: 1
  max_steps: 40
measures:
  value: policy-value
experience: {episodes: 8000, batch: 8}
hypothesis: {use: linear, features: one-hot}
agent:
  problem_generator: my-explorer   # yours
  performance_element: greedy
  critic: q-learning
  learning_element: {use: lms, rate: 0.5}
