description: Recognise the digits in a voice that it has not heard, from MFCC features. For your own words, set task.train.
task: spoken-words
measures:
  accuracy: accuracy
experience: {passes: 1, batch: all}
hypothesis: {use: sklearn, estimator: SVC, features: mfcc}
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: refit
