description: Narrow a version space by Candidate-Elimination, from Mitchell's 4 days or from any table (set task.train).
task: enjoy-sport
measures:
  training_accuracy: {use: table-accuracy, rows: training}
  test_accuracy: {use: table-accuracy, rows: test}
experience: {passes: 1, batch: 1}
hypothesis: {use: version-space, features: attributes}
agent:
  problem_generator: in-order
  performance_element: classify
  critic: labels
  learning_element: candidate-elimination
sweep: {by: test_accuracy, choose: false}
