format: 1
plugins:
- data
name: study-inductive-bias
description: 'A study for `fourfold sweep`: each learner generalises where its bias suits the concept.'
seed: 0
task:
  use: boolean-concept
  train: null
  test: null
  test_fraction: 0.25
  validation: null
  folds: null
  fold: 0
  limit: null
  label_noise: 0.0
  labelled: null
  unlabelled: null
  concept: conjunction
  variables: 6
  relevant: 2
  examples: 24
  exceptions: 0
measures:
  unseen:
    use: concept-accuracy
    points: 0
    inputs: unseen
experience:
  episodes: null
  steps: null
  passes: 1
  batch: 4
hypothesis:
  use: conjunction
  features: literals
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: find-s
start_from: null
