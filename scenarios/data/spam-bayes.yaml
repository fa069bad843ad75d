description: Tell spam from other text messages by naive Bayes, and show each word's evidence.
task: sms-spam
measures:
  accuracy: word-evidence
experience: {passes: 1, batch: 256}
hypothesis:
  use: sklearn
  estimator: MultinomialNB
  features: {use: bag-of-words, weighting: counts, bias: false}
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: refit
