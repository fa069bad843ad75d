description: Learn spam from few labels, by asking about the least certain messages. To label them yourself, set agent.critic=human.
task: sms-spam
measures:
  accuracy: {use: accuracy, points: 30}
experience: {episodes: 300, batch: 5}
hypothesis:
  use: sklearn
  estimator: LinearSVC
  features: {use: bag-of-words, bias: false}
agent:
  problem_generator: least-certain
  performance_element: classify
  critic: labels
  learning_element: refit
