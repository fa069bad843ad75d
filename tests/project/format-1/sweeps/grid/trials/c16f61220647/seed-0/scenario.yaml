format: 1
plugins:
- learners
- worlds
name: grid-4x3
description: Russell and Norvig's 4x3 world, learned by Q-learning with a lookup table.
seed: 0
task:
  use: grid
  discount: 1.0
  max_steps: 100
  values: actions
  map: |
    . . . +
    . # . -
    S . . .
  slip: 0.2
  step_reward: -0.04
  squares: {}
measures:
  return:
    use: return
    points: 20
    episodes: 20
  value:
    use: policy-value
    points: 20
experience:
  episodes: 64
  steps: null
  passes: null
  batch: 16
hypothesis:
  use: linear
  features: one-hot
  limit: null
  initial: 0.0
agent:
  problem_generator:
    use: epsilon-greedy
    steps: null
    explore: 0.6
  performance_element: greedy
  critic:
    use: sarsa
    lam: 0.0
  learning_element:
    use: lms
    rate:
      start: 0.2
      end: 0.001
      episodes: 20000
      steps: null
      shape: geometric
start_from: null
