format: 1
plugins:
- data
- language
- learners
name: word-senses
description: Tell which sense of "interest" is meant, from the words around it.
seed: 0
task:
  use: word-senses
  train: /data/senses.tsv
  test: null
  test_fraction: 0.25
  validation: null
  folds: null
  fold: 0
  limit: null
  label_noise: 0.0
  labelled: null
  unlabelled: null
  word: interest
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
    use: context-words
    weighting: tf-idf
    pairs: false
    keep: null
    select: information-gain
    bias: true
    window: 2
  limit: null
  initial: 0.0
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element:
    use: passive-aggressive
    average: true
    c: 1.0
start_from: null
