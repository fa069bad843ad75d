description: Put your own documents in classes (set task.train). Without a file, it uses synthetic news stories.
task: classify-text
measures:
  accuracy: accuracy
experience: {passes: 10, batch: 256}
hypothesis: {use: linear, features: bag-of-words}
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: passive-aggressive
