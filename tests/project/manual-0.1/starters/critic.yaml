extends: grid-4x3
description: The 4x3 world, with starter as the critic.
experience: {episodes: 3000, batch: 16}
agent:
  critic: starter
