description: Fit a line.
task: line
measures:
  distance: miss
experience: {passes: 20, batch: 10}
hypothesis: {use: linear, features: slope}
agent:
  problem_generator: shuffle
  performance_element: guess
  critic: truth
  learning_element: {use: lms, rate: 5e-2}
