description: Predict a column of categories in your own table (set task.train). Without a file, it uses scikit-learn's wine data.
task: classify-table
measures:
  accuracy: accuracy
experience: {passes: 1, batch: all}
hypothesis: {use: sklearn, estimator: auto, features: columns}
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: refit
