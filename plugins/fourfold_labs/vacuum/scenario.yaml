name: lab-vacuum
description: Clean houses that you cannot see, with your own agent program.
task: {use: vacuum, width: 8, height: 8, obstacles: 0.2, dirt: 0.4, max_steps: 100}
measures:
  return: {use: return, episodes: 50, points: 0}
experience: {episodes: 1}
agent:
  performance_element: my-vacuum   # yours
