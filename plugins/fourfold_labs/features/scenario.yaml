name: lab-features
description: Learn checkers by self-play, seeing the board through your own features.
task: checkers
measures:
  vs_material: {use: tournament, opponent: material, games: 400}
experience: {episodes: 4000, batch: 16}
hypothesis:
  use: linear
  features: my-features   # yours
agent:
  problem_generator: {use: random-openings, explore: 0.1}
  performance_element: {use: search, depth: 1, extend: true}
  critic: {use: lambda-return, lam: 0.8, values: hypothesis, quiet: false}
  learning_element:
    use: lms
    rate: {start: 3e-4, end: 5e-6, episodes: 4000, shape: geometric}
