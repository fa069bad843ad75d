format: 1
plugins:
- learners
- worlds
name: vacuum-learning
description: Here the dirt is not where the designer thought. A learning agent finds out for itself.
seed: 0
task:
  use: vacuum
  discount: 0.99
  max_steps: 60
  values: states
  width: 10
  height: 10
  obstacles: 0.1
  dirt:
    tile: 0.8
    wood: 0.2
    carpet: 0.05
  map: null
  dirt_reward: 10.0
  move_cost: 1.0
measures:
  return:
    use: return
    points: 0
    episodes: 4
experience:
  episodes: 4
  steps: null
  passes: null
  batch: 1
hypothesis:
  use: linear
  features: floor-kind
  limit: null
  initial: 0.0
agent:
  problem_generator:
    use: epsilon-greedy
    steps: null
    explore: 0.1
  performance_element:
    use: learned-utility
    curiosity: 2.0
  critic: dirt-found
  learning_element:
    use: lms
    rate:
      start: 0.05
      end: 0.005
      episodes: 50
      steps: null
      shape: geometric
start_from: null
