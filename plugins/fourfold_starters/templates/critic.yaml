extends: grid-4x3
description: The 4x3 world, with starter as the critic.
experience: {episodes: 3000}
agent:
  critic: starter
