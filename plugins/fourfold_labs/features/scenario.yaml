name: lab-features
description: Learn checkers by self-play, seeing the board through your own features.
task: checkers
measures:
  vs_material: {use: tournament, opponent: material, games: 400}
experience: {episodes: 2000, batch: 16}
hypothesis:
  use: linear
  features: my-features   # yours
agent:
  problem_generator: {use: random-openings, explore: 0.1}
  performance_element: {use: search, depth: 1, extend: true}
  critic: successor
  learning_element:
    use: lms
    rate: {start: 3e-4, end: 3e-5, episodes: 2000, shape: geometric}
