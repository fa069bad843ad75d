description: Sort Reuters news stories into eight topics from only 50 labels, with a pretrained model's features.
task: {use: reuters, limit: 50}
measures:
  accuracy: accuracy
experience: {passes: 1, batch: all}
hypothesis:
  use: sklearn
  estimator: LogisticRegression
  params: {C: 10, class_weight: balanced, max_iter: 1000}
  features: pretrained
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: refit
