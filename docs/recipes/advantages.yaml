extends: grid-4x3
experience: {episodes: 1600, batch: 16}
agent:
  problem_generator: {use: softmax, temperature: 1}
  critic: better-than-usual
  learning_element: follow-advantages
