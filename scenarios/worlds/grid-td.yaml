description: The 4x3 world again. TD(λ) learns the values of states, and the agent looks one step ahead.
extends: grid-4x3
task: {values: states}
agent:
  problem_generator: exploring-starts
  critic: {use: td, lam: 0.7}
