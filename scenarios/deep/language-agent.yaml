description: A frozen language model learns to name a headline's topic, as a critic's corrections are added to its prompt.
task: headlines
measures:
  accuracy: {use: prompted-accuracy, points: 0}
experience: {episodes: 150, batch: 5}
hypothesis:
  use: few-shot-prompt
  features: {use: bag-of-words, bias: false}
agent:
  problem_generator: unfamiliar
  performance_element: ask-model
  critic: correct-in-words
  learning_element: add-examples
