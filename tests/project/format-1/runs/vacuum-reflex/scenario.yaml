format: 1
plugins:
- worlds
name: vacuum-reflex
description: A simple reflex agent cleans a house by two rules, with no memory of where it has been.
seed: 0
task:
  use: vacuum
  discount: 0.99
  max_steps: 100
  values: states
  width: 10
  height: 10
  obstacles: 0.1
  dirt: 0.4
  map: null
  dirt_reward: 10.0
  move_cost: 1.0
measures:
  return:
    use: return
    points: 0
    episodes: 4
experience:
  episodes: 2
  steps: null
  passes: null
  batch: 1
hypothesis:
  use: none
  features: none
agent:
  problem_generator: none
  performance_element:
    use: reflex
    rules:
    - if dirty then suck
    - if open X then X
  critic: none
  learning_element: none
start_from: null
