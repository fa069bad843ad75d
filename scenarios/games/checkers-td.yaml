description: The same six features, with targets from a deeper search and the λ-return.
extends: checkers-lms.yaml
measures:
  vs_material: {depth: 4, points: 5}
agent:
  problem_generator: {fewest: 6, plies: 12, explore: 0.05}
  performance_element: {depth: 2, progress: true}
  critic: {use: lambda-return, lam: 0.3}
  learning_element: {rate: {start: 1e-4, end: 1e-6, episodes: 10000, shape: geometric}}
