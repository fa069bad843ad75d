extends: grid-4x3
description: "A study for `fourfold sweep`: what exploration is worth in the 4x3 world."
measures:
  return: null
experience: {episodes: 4000, batch: 16}
agent:
  learning_element:
    rate: {episodes: 4000}
sweep:
  seeds: 10
  vary:
    exploration:
      none: {agent.problem_generator: none}
      a little: {agent.problem_generator.explore: 0.05}
      much: {agent.problem_generator.explore: 0.6}
