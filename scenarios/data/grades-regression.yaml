description: Predict pupils' final grades with the same least mean squares that learns checkers.
task: grades
measures:
  rmse: rmse
experience: {passes: 60, batch: 32}
hypothesis: {use: linear, features: {use: columns, centre: true}}
agent:
  problem_generator: shuffled
  performance_element: estimate
  critic: labels
  learning_element: {use: lms, rate: 0.001}
