description: Here the dirt is not where the designer thought. A learning agent finds out for itself.
extends: vacuum-reflex
task:
  dirt: {tile: 0.8, wood: 0.2, carpet: 0.05}
  max_steps: 60
measures:
  return: {points: 5}
experience: {episodes: 50}
hypothesis: {use: linear, features: floor-kind}
agent:
  problem_generator: {use: epsilon-greedy, explore: 0.1}
  performance_element: learned-utility
  critic: dirt-found
  learning_element:
    use: lms
    rate: {start: 0.05, end: 0.005, episodes: 50, shape: geometric}
