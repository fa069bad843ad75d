description: "A study for `fourfold sweep`: each learner generalises where its bias suits the concept."
task: {use: boolean-concept, variables: 10, examples: 100}
measures:
  unseen: {use: concept-accuracy, inputs: unseen, points: 0}
experience: {passes: 20, batch: all}
hypothesis: {use: linear, features: products}
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: perceptron
sweep:
  seeds: 10
  choose: false
  vary:
    concept:
      conjunction of 2: {task: {concept: conjunction, relevant: 2}}
      majority of 9: {task: {concept: majority, relevant: 9}}
      parity of 2: {task: {concept: parity, relevant: 2}}
    learner:
      Find-S: {hypothesis: conjunction, agent.learning_element: find-s}
      perceptron: {}
      perceptron on pairs: {hypothesis.features.degree: 2}
