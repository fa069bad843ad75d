format: 1
plugins:
- data
- language
- learners
name: pos-tagging
description: Tag each word with its universal part of speech, by an averaged perceptron.
seed: 0
task:
  use: pos-tagging
  train: /data/train.mrg
  test: /data/test.mrg
  test_fraction: 0.25
  validation: null
  folds: null
  fold: 0
  limit: null
  label_noise: 0.0
  tags: penn
measures:
  accuracy:
    use: tag-accuracy
    points: 6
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
    cutoff: 2
  limit: null
  initial: 0.0
agent:
  problem_generator: shuffled
  performance_element: greedy-tagger
  critic: gold-tags
  learning_element:
    use: perceptron
    average: true
    margin: 30.0
start_from: null
