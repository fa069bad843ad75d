format: 1
plugins:
- data
- learners
name: classify-text
description: Put your own documents in classes (set task.train). Without a file, it uses synthetic news
  stories.
seed: 1
task:
  use: classify-text
  train: /data/notes.tsv
  test: null
  test_fraction: 0.25
  validation: 0.2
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
  text: null
measures:
  accuracy:
    use: accuracy
    points: 20
experience:
  episodes: null
  steps: null
  passes: 2
  batch: 16
hypothesis:
  use: linear
  features:
    use: bag-of-words
    weighting: tf-idf
    pairs: false
    keep: null
    select: information-gain
    bias: true
  limit: null
  initial: 0.0
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element:
    use: logistic
    average: true
    rate: 0.5
start_from: null
