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
  passes: 4
  batch: 16
hypothesis:
  use: mlp
  features:
    use: columns
    scale: true
    centre: false
    categories: 200
  hidden: 4
  activation: tanh
  limit: null
  spread: 0.1
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element:
    use: backpropagation
    rate: 0.1
    standardise: true
start_from: null
