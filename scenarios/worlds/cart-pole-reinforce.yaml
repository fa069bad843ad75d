description: Balance Gymnasium's pole, by REINFORCE with a baseline.
extends: gymnasium
experience: {steps: 100000, batch: 4}
agent:
  problem_generator: {steps: null}   # whole episodes
  critic: {lam: 1}
  learning_element:
    use: reinforce
    rate: {start: 0.005, end: 0.0005, steps: 100000}
