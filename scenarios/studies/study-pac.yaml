description: "A study for `fourfold sweep`: accuracy against the number of examples, beside the PAC bound."
task: {use: boolean-concept, concept: conjunction, variables: 10, relevant: 2, examples: 200}
measures:
  accuracy: {use: concept-accuracy, points: 40}
  pac_bound: {use: pac-bound, delta: 0.05, points: 40}
experience: {passes: 1, batch: 5}
hypothesis: conjunction
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: find-s
sweep: {seeds: 50}
