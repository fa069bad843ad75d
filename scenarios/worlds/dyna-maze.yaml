description: Sutton and Barto's maze. Dyna-Q learns a model of the world, and practises in it between real steps.
task:
  use: grid
  map: |
    . . . . . . . # +
    . . # . . . . # .
    S . # . . . . # .
    . . # . . . . . .
    . . . . . # . . .
    . . . . . . . . .
  step_reward: 0
  discount: 0.95
  max_steps: 100000
measures:
  return: policy-value   # discounted, so a shorter path is worth more
experience: {episodes: 50}
hypothesis: {use: values-and-model, features: one-hot}
agent:
  problem_generator: {use: uniform-practice, planning: 5, explore: 0.1}
  performance_element: planner
  critic: dyna-q
  learning_element: {use: dyna-update, rule: {use: lms, rate: 0.1}}
