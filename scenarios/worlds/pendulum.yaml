description: Swing Gymnasium's pendulum upright, by PPO with a continuous action.
extends: gymnasium
task: {id: Pendulum-v1, discount: 0.97}
measures:
  return: {episodes: 500}   # the return depends much on where the pendulum starts
experience: {steps: 60000}
hypothesis:
  policy: {hidden: 32, spread: 1}
  value: {hidden: 32, spread: 1}
agent:
  problem_generator: {steps: 2048}
  critic: {lam: 0.9}
  learning_element:
    rate: {start: 0.003, end: 0.0001, steps: 60000}
    entropy: 0
