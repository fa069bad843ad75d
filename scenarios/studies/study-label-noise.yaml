extends: spam
description: "A study for `fourfold sweep`: how a spam filter bears wrong labels."
measures:
  accuracy: {points: 0}
sweep:
  seeds: 5
  choose: false
  vary:
    task.label_noise: [0, 0.2, 0.4, 0.6, 0.8]
    learner:
      last weights: {agent.learning_element.average: false}
      averaged weights: {}
