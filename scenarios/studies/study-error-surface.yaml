description: "A study for `fourfold sweep`: LMS creeps, descends, jumps about and diverges as its rate grows."
task: noisy-line
measures:
  error: {use: rmse, points: 100}
experience: {passes: 1, batch: 1}
hypothesis: {use: linear, features: bias-and-x}
agent:
  problem_generator: shuffled
  performance_element: estimate
  critic: error-surface
  learning_element: {use: lms, rate: 0.1}
sweep:
  seeds: 10
  choose: false
  exhibits: true
  vary:
    agent.learning_element.rate: [0.01, 0.1, 0.45, 1]
