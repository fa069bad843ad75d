format: 1
plugins:
- learners
- worlds
name: frozen-lake
description: Cross Gymnasium's slippery lake, by Q-learning with a lookup table.
seed: 0
task:
  use: gymnasium
  discount: 0.99
  max_steps: null
  values: actions
  id: FrozenLake-v1
  settings: {}
measures:
  return:
    use: return
    points: 0
    episodes: 20
experience:
  episodes: null
  steps: 1024
  passes: null
  batch: 4
hypothesis:
  use: linear
  features: one-hot
  limit: null
  initial: 0.5
agent:
  problem_generator:
    use: epsilon-greedy
    steps: 8
    explore:
      start: 1.0
      end: 0.1
      episodes: null
      steps: 150000
      shape: linear
  performance_element: greedy
  critic:
    use: q-learning
    lam: 0.0
  learning_element:
    use: lms
    rate:
      start: 0.5
      end: 0.005
      episodes: null
      steps: 300000
      shape: geometric
start_from: null
