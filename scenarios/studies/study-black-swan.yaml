description: "A study for `fourfold sweep`: no number of white swans warns of a black one."
task: {use: boolean-concept, concept: majority, variables: 10, relevant: 5, examples: 1000, exceptions: 4}
measures:
  all_inputs: concept-accuracy
  black_swans: {use: concept-accuracy, inputs: exceptions}
experience: {passes: 1, batch: 10}
hypothesis: {use: linear, features: products}
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: perceptron
sweep: {seeds: 20}
