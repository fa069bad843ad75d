format: 1
plugins:
- learners
- worlds
name: cart-pole
description: Balance Gymnasium's pole, by SARSA(λ) with tile coding.
seed: 0
task:
  use: gymnasium
  discount: 0.99
  max_steps: null
  values: actions
  id: CartPole-v1
  settings: {}
measures:
  return:
    use: return
    points: 0
    episodes: 3
experience:
  episodes: null
  steps: 640
  passes: null
  batch: 4
hypothesis:
  use: linear
  features:
    use: tiles
    tilings: 2
    bins: 3
    bounds: null
    most: 262144
  limit: null
  initial: 6.25
agent:
  problem_generator:
    use: epsilon-greedy
    steps: 32
    explore:
      start: 0.3
      end: 0.0
      episodes: null
      steps: 150000
      shape: linear
  performance_element: greedy
  critic:
    use: sarsa
    lam: 0.8
  learning_element:
    use: lms
    rate:
      start: 0.02
      end: 0.0006
      episodes: null
      steps: 150000
      shape: linear
start_from: null
