format: 1
plugins:
- data
- learners
name: regress-table
description: Predict a column of numbers in your own table (set task.train). Without a file, it uses scikit-learn's
  diabetes data.
seed: 0
task:
  use: regress-table
  train: /data/prices.csv
  test: null
  test_fraction: 0.25
  validation: null
  folds: null
  fold: 0
  limit: null
  label_noise: 0.0
  target: null
  separator: null
  header: null
  missing: []
  ignore: []
  categorical: []
  decimal: null
  dates: null
measures:
  rmse:
    use: rmse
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
  estimator: RandomForestRegressor
  params:
    n_estimators: 4
    max_depth: 4
agent:
  problem_generator: shuffled
  performance_element: estimate
  critic: labels
  learning_element:
    use: refit
    incremental: true
    growth: 0.1
start_from: null
