description: Tell spam from other text messages, with a passive-aggressive learner on a bag of words.
task: sms-spam
measures:
  accuracy: accuracy
experience: {passes: 10, batch: 256}
hypothesis: {use: averaged-linear, features: bag-of-words}
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: passive-aggressive
