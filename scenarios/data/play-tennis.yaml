description: Grow a decision tree by ID3, from Mitchell's 14 days or from any table (set task.train).
task: play-tennis
measures:
  training_accuracy: {use: table-accuracy, rows: training}
  test_accuracy: {use: table-accuracy, rows: test}
experience: {passes: 1, batch: all}
hypothesis:
  use: decision-tree
  features: {use: attributes, ranges: 100}   # the tree chooses among the cuts between a number's ranges
agent:
  problem_generator: in-order
  performance_element: classify
  critic: labels
  learning_element: id3
sweep: {by: test_accuracy, choose: false}
