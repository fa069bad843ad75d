description: "A study for `fourfold sweep`: a linear model fails on exclusive-or, until it adds products of its features."
task: {use: boolean-concept, concept: parity, variables: 10, relevant: 2, examples: 100}
measures:
  unseen: {use: concept-accuracy, inputs: unseen, points: 30}
experience: {passes: 30, batch: all}
hypothesis:
  use: linear
  features: {use: with-products, original: {use: products, degree: 1}}   # at first, a bias and the variables
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: {use: add-products, every: 10}
sweep:
  seeds: 10
  choose: false
  vary:
    learner:
      fixed features: {agent.learning_element.most: 0}
      adds products: {}
