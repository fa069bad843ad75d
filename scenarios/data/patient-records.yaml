description: Predict death within two years from a patient's visits so far, tested on other patients. It is for teaching, not for care.
task: patient-records
measures:
  auc: auc
  accuracy: accuracy
experience: {passes: 1, batch: all}
hypothesis: {use: sklearn, estimator: auto, features: columns}
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: refit
