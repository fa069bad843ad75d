description: "A study for `fourfold sweep`: ever deeper trees fit noisy examples better, and the concept worse."
task: {use: boolean-concept, concept: majority, variables: 12, relevant: 3, examples: 300, label_noise: 0.3}
measures:
  unseen: {use: concept-accuracy, inputs: unseen, points: 0}
  training: {use: concept-accuracy, inputs: training, points: 0}
experience: {passes: 1, batch: all}
hypothesis: {use: sklearn, estimator: DecisionTreeClassifier, features: products}
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: refit
sweep:
  seeds: 10
  choose: false
  vary:
    hypothesis.params.max_depth: [1, 2, 3, 4, 5, 6, 8, 10, 12]
