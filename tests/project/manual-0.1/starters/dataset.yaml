description: Learn starter with a passive-aggressive learner.
task: starter
measures:
  accuracy: accuracy
experience: {passes: 10, batch: 32}
hypothesis: {use: linear, features: starter-features}
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: passive-aggressive
