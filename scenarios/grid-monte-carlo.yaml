description: The 4x3 world again, learned from whole returns, with exploring starts.
extends: grid-4x3
task: {max_steps: 100}
agent:
  problem_generator: exploring-starts
  critic: monte-carlo
  learning_element:
    rate: {start: 0.02}
