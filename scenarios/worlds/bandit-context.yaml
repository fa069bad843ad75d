description: Slot machines with a context. The agent is shown one of four situations, each with its own best arm.
extends: bandit
task: {contexts: 4}
experience: {episodes: 20000, batch: 40}
