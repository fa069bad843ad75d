format: 1
plugins:
- data
- learners
name: classify-table
description: Predict a column of categories in your own table (set task.train). Without a file, it uses
  scikit-learn's wine data.
seed: 0
task:
  use: classify-table
  train: /data/kinds.csv
  test: null
  test_fraction: 0.25
  validation: null
  folds: null
  fold: 0
  limit: null
  label_noise: 0.0
  labelled: null
  unlabelled: null
  target: null
  separator: null
  header: null
  missing: []
  ignore: []
  categorical: []
  decimal: null
  dates: null
measures:
  accuracy:
    use: accuracy
    points: 20
experience:
  episodes: null
  steps: null
  passes: 1
  batch: all
hypothesis:
  use: sklearn
  features:
    use: columns
    scale: true
    centre: false
    categories: 200
  estimator: LogisticRegression
  params: {}
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element:
    use: refit
    incremental: true
    growth: 0.1
start_from: null
