name: lab-spam
description: Learn a spam filter from only 80 labels, which your problem generator chooses.
task: practice-spam   # invented messages; for real ones, use sms-spam
measures:
  accuracy: accuracy
experience: {episodes: 80, batch: 2}
hypothesis: {use: linear, features: bag-of-words}
agent:
  problem_generator: my-questions   # yours
  performance_element: classify
  critic: labels
  learning_element: passive-aggressive
