description: Learn any Gymnasium environment by PPO. Name yours with --set task.id=ID.
task: {use: gymnasium, id: CartPole-v1, discount: 0.99}
measures:
  return: {use: return, episodes: 100, points: 0}
  preview: {use: return, episodes: 5, points: 10}   # a cheaper look, for the learning curve
experience: {steps: 100000, batch: 1024}
hypothesis: {use: policy-and-value, features: numbers}
agent:
  problem_generator: {use: sample-policy, steps: 1024}
  performance_element: greedy
  critic: {use: advantage, lam: 0.95}
  learning_element:
    use: ppo
    rate: {start: 0.002, end: 0.0001, steps: 100000}
    entropy: 0.01
