description: Predict whether pupils pass or fail, by logistic regression.
task: pass-or-fail
measures:
  accuracy: accuracy
experience: {passes: 30, batch: 32}
hypothesis: {use: linear, features: {use: columns, centre: true}}
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: {use: logistic, rate: 0.03}
