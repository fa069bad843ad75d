description: Learn from users' ratings what to recommend to each. Without task.train, it uses MovieLens's ratings of films.
task: ratings
measures:
  rmse: rmse
  precision: {use: precision, points: 4}
experience: {passes: 10, batch: all}
hypothesis: factors
agent:
  problem_generator: shuffled
  performance_element: recommend
  critic: users-opinions
  learning_element: matrix-factorisation
