description: Tag each word with its universal part of speech, by an averaged perceptron.
seed: 0
task: pos-tagging
measures:
  accuracy: {use: tag-accuracy, points: 6}
experience: {passes: 6, batch: 64}
hypothesis: {use: averaged-linear, features: {use: templates, cutoff: 1}}
agent:
  problem_generator: shuffled
  performance_element: greedy-tagger
  critic: gold-tags
  learning_element: {use: perceptron, margin: 30}
