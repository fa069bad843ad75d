description: A simple reflex agent cleans a house by two rules, with no memory of where it has been.
task: {use: vacuum, width: 10, height: 10, obstacles: 0.1, dirt: 0.4, max_steps: 100}
measures:
  return: {use: return, episodes: 100, points: 0}
experience: {episodes: 5}
agent:
  performance_element:
    use: reflex
    rules:
      - if dirty then suck
      - if open X then X      # X is any direction; among several, chance decides
