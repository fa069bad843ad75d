description: Parse words into a constituency tree, with a dynamic oracle as the critic.
seed: 0
task: parsing
measures:
  f1: {use: bracket-f1, points: 8}
  f1_predicted_tags: {use: bracket-f1, gold_tags: false, points: 4}
experience: {passes: 8, batch: 32}
hypothesis: {use: averaged-linear, features: {use: templates, cutoff: 5}}
agent:
  problem_generator: shuffled
  performance_element: greedy-parser
  critic: dynamic-oracle
  learning_element: {use: perceptron, margin: 40}
