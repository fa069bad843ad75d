description: Learn spam from 100 labels, and then from the agent's own surest answers about the other messages.
task: {use: sms-spam, labelled: 100}
measures:
  accuracy: accuracy
experience: {passes: 1, batch: 200}
hypothesis:
  use: sklearn
  estimator: MultinomialNB
  params: {alpha: 1.5}  # with much less, rare words pull spam into the smaller class whatever the labels say
  features: {use: bag-of-words, weighting: counts, bias: false}
agent:
  problem_generator: most-certain
  performance_element: classify
  critic: self-labels
  learning_element: refit
