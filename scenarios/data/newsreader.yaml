description: Follow a simulated reader whose interests change twice. Each story is scored before it is learned.
task: newsreader
measures:
  accuracy: current-interests
experience: {passes: 1, batch: 1}
hypothesis: {use: linear, features: bag-of-words}
agent:
  problem_generator: in-order
  performance_element: classify
  critic: reader
  learning_element: {use: passive-aggressive, average: false}  # an average would remember old interests
