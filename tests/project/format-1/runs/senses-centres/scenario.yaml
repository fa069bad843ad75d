format: 1
plugins:
- data
- language
- learners
name: word-senses-unsupervised
description: Find the senses of "interest" without labels, by clustering its uses.
seed: 0
task:
  use: sense-clusters
  train: /data/senses.tsv
  test: null
  test_fraction: 0.25
  validation: null
  folds: null
  fold: 0
  limit: null
  label_noise: 0.0
  clusters: 3
  word: interest
measures:
  adjusted_rand:
    use: adjusted-rand
    points: 20
experience:
  episodes: null
  steps: null
  passes: 2
  batch: all
hypothesis:
  use: centres
  features:
    use: context-words
    weighting: tf-idf
    pairs: false
    keep: null
    select: information-gain
    bias: false
    window: 2
  distance: cosine
agent:
  problem_generator: shuffled
  performance_element: nearest-cluster
  critic: own-cluster
  learning_element:
    use: k-means
    update: auto
    starts: 10
start_from: null
