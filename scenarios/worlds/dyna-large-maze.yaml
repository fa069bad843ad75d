description: A maze of four times the size. The problem generator reads the lesson, and practises where the errors are largest.
extends: dyna-maze
task:
  map: |
    . . . . . . . . . . . . . . # # . +
    . . . . . . . . . . . . . . # # . .
    . . . . # # . . . . . . . . # # . .
    . . . . # # . . . . . . . . # # . .
    S . . . # # . . . . . . . . # # . .
    . . . . # # . . . . . . . . # # . .
    . . . . # # . . . . . . . . . . . .
    . . . . # # . . . . . . . . . . . .
    . . . . . . . . . . # # . . . . . .
    . . . . . . . . . . # # . . . . . .
    . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . .
measures:
  updates: {use: updates-to-reach, of: policy-value, threshold: 0.15, points: 30}   # a path of 37 steps; the best has 29
  real_steps: {use: steps-to-reach, of: policy-value, threshold: 0.15, points: 30}
experience: {episodes: 30}
agent:
  problem_generator: {use: prioritised-sweeping, planning: 5, explore: 0.4}
  learning_element: {rule: {rate: 0.5}}
sweep:
  seeds: 10
  vary:
    practice:
      uniform: {agent.problem_generator: {use: uniform-practice, planning: 5, explore: 0.4}}
      largest errors: {agent.problem_generator: {use: prioritised-sweeping, planning: 5, explore: 0.4}}
