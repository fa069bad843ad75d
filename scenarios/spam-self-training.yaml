description: Learn spam from 50 labels, and then from the agent's own surest answers about the other messages.
task: {use: sms-spam, labelled: 50}
measures:
  accuracy: accuracy
experience: {passes: 1, batch: 200}
hypothesis:
  use: sklearn
  estimator: MultinomialNB
  params: {alpha: 0.1}  # with so few labels, smoothing by 1 would drown the counts
  features: {use: bag-of-words, weighting: counts, bias: false}
agent:
  problem_generator: most-certain
  performance_element: classify
  critic: self-labels
  learning_element: refit
