extends: grid-4x3
description: The 4x3 world, with starter as the performance element.
measures:
  return: {episodes: 100, points: 5}
  value: null
experience: {episodes: 2000, batch: 16}
agent:
  performance_element: starter
