extends: grid-4x3
experience: {episodes: 1600, batch: 8}
agent:
  problem_generator: guess-values
  learning_element: {use: lms, rate: 0.05}
