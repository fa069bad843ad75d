description: Balance Gymnasium's pole, by SARSA(λ) with tile coding.
task: {use: gymnasium, id: CartPole-v1, discount: 0.99}
measures:
  return: {use: return, episodes: 100, points: 0}
  preview: {use: return, episodes: 5, points: 10}   # a cheaper look, for the learning curve
experience: {steps: 150000, batch: 32}
hypothesis:
  use: linear
  features: {use: tiles, tilings: 16}
  initial: 6.25   # 16 tiles make 100, the most that can be earned: what is untried looks good
agent:
  problem_generator:
    use: epsilon-greedy
    explore: {start: 0.3, end: 0, steps: 150000}
    steps: 32
  performance_element: greedy
  critic: {use: sarsa, lam: 0.8}
  learning_element:
    use: lms
    rate: {start: 0.02, end: 0.0006, steps: 150000}   # 0.3 to 0.01, shared among 16 tiles
