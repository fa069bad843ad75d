description: Give a letter grade from hours of study, with a small decision tree, on generated data or any table (set task.train).
task: hours-studied-letter
measures:
  accuracy: accuracy
experience: {passes: 1, batch: all}
hypothesis: {use: decision-tree, features: {use: attributes, ranges: 100}}
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: {use: id3, depth: 3}
