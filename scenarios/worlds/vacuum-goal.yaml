description: In a cluttered house, a goal-based agent plans its way out of dead ends, and stops when all is clean.
extends: vacuum-reflex
task: {obstacles: 0.3, max_steps: 150}
agent:
  performance_element: goal-based
