description: "A study for `fourfold sweep`: over all concepts, no learner beats chance on unseen inputs."
task: {use: boolean-concept, concept: random, variables: 6, examples: 20}
measures:
  unseen: {use: concept-accuracy, inputs: unseen, points: 0}
  training: {use: concept-accuracy, inputs: training, points: 0}
experience: {passes: 20, batch: all}
hypothesis: {use: linear, features: products}
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: perceptron
sweep:
  seeds: 100   # each draws another of the 2^64 concepts
  choose: false
  vary:
    learner:
      Find-S: {hypothesis: conjunction, agent.learning_element: find-s}
      perceptron: {}
      perceptron on pairs: {hypothesis.features.degree: 2}
