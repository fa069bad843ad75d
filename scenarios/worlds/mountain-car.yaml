description: Rock Gymnasium's weak car out of its valley, by SARSA(λ) with tile coding.
task: {use: gymnasium, id: MountainCar-v0, discount: 0.99}
measures:
  return: {use: return, episodes: 100, points: 0}
  preview: {use: return, episodes: 5, points: 10}   # a cheaper look, for the learning curve
experience: {steps: 200000, batch: 16}
hypothesis:
  use: linear
  features: {use: tiles, tilings: 16}
agent:
  problem_generator:
    use: epsilon-greedy
    explore: {start: 0.1, end: 0, steps: 100000}
    steps: 16
  performance_element: greedy
  critic: {use: sarsa, lam: 0.9}
  learning_element:
    use: lms
    rate: {start: 0.02, end: 0.0006, steps: 200000}   # 0.3 to 0.01, shared among 16 tiles
