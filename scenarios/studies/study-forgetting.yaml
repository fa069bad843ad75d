description: "A study for `fourfold sweep`: a network learns five tasks in a row and forgets, unless it rehearses."
task: split-digits
measures:
  accuracy: {use: accuracy, points: 50}
  first_task: {use: first-task, points: 50}
experience: {episodes: 15000, batch: 50}
hypothesis: {use: mlp, hidden: 64, features: {use: columns, scale: false}}
agent:
  problem_generator: {use: tasks-in-turn, episodes: 3000, memory: 100}
  performance_element: classify
  critic: labels
  learning_element: backpropagation
sweep:
  seeds: 5
  choose: false
  vary:
    agent.problem_generator.memory: [0, 20, 100]
