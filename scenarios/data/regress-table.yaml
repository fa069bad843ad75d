description: Predict a column of numbers in your own table (set task.train). Without a file, it uses scikit-learn's diabetes data.
task: regress-table
measures:
  rmse: rmse
experience: {passes: 1, batch: all}
hypothesis: {use: sklearn, estimator: auto, features: columns}
agent:
  problem_generator: shuffled
  performance_element: estimate
  critic: labels
  learning_element: refit
