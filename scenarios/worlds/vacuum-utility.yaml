description: With a short battery and dirt mostly on carpets, a utility-based agent goes where cleaning pays.
extends: vacuum-reflex
task:
  dirt: {tile: 0.05, wood: 0.05, carpet: 0.8}
  max_steps: 60
agent:
  performance_element:
    use: utility-based
    beliefs: {tile: 0.05, wood: 0.05, carpet: 0.8}
