description: Fit a line that gives a percentage from hours of study, on generated data or any table (set task.train).
task: hours-studied
measures:
  rmse: fitted-line
experience: {passes: 1, batch: all}
hypothesis: {use: sklearn, estimator: Ridge, params: {alpha: 0.001}, features: columns}   # all but least squares
agent:
  problem_generator: shuffled
  performance_element: estimate
  critic: labels
  learning_element: refit
