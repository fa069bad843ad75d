extends: classify-text
description: Classify documents, with starter as the model.
experience: {passes: 1}
hypothesis: {use: starter, features: bag-of-words}
agent:
  learning_element: starter-learner
