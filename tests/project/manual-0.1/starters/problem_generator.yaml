extends: grid-4x3
description: The 4x3 world, with starter as the problem generator.
experience: {episodes: 3000, batch: 16}
agent:
  problem_generator: starter
