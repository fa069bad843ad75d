format: 1
plugins:
- data
- language
- learners
name: parsing
description: Parse words into a constituency tree, with a dynamic oracle as the critic.
seed: 0
task:
  use: parsing
  train: /data/train.mrg
  test: /data/test.mrg
  test_fraction: 0.25
  validation: null
  folds: null
  fold: 0
  limit: null
  label_noise: 0.0
measures:
  f1:
    use: bracket-f1
    points: 8
    gold_tags: true
    lengths: null
  f1_predicted_tags:
    use: bracket-f1
    points: 4
    gold_tags: false
    lengths: null
experience:
  episodes: null
  steps: null
  passes: 2
  batch: 8
hypothesis:
  use: linear
  features:
    use: templates
    tagging: null
    parsing: null
    cutoff: 5
  limit: null
  initial: 0.0
agent:
  problem_generator: shuffled
  performance_element:
    use: greedy-parser
    keep_tags: true
  critic: dynamic-oracle
  learning_element:
    use: perceptron
    average: true
    margin: 40.0
start_from: null
