description: The 4x3 world again, learned from whole returns, with exploring starts.
extends: grid-4x3
experience: {episodes: 60000, batch: 16}   # whole returns need a policy that changes in small steps
agent:
  problem_generator:
    use: exploring-starts
    explore: {start: 0.3, end: 0, episodes: 60000}
  critic: monte-carlo
  learning_element:
    rate: {start: 0.02, end: 0.001, episodes: 60000}
