extends: grid-4x3
description: The 4x3 world, with starter as the learning element.
experience: {episodes: 3000, batch: 16}
agent:
  learning_element: starter
