description: Tell which sense of "interest" is meant, from the words around it.
seed: 0
task: word-senses
measures:
  accuracy: accuracy
experience: {passes: 10, batch: 256}
hypothesis: {use: averaged-linear, features: context-words}
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: passive-aggressive
