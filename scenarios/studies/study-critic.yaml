extends: checkers-lms
description: "A study for `fourfold sweep`: what the choice of critic is worth in checkers."
measures:
  vs_random: null
  vs_material: {points: 10}
experience: {episodes: 2000, batch: 16}
agent:
  problem_generator: {explore: 0.1}
  performance_element: {extend: false}  # so that the critic alone must see through exchanges
sweep:
  seeds: 10
  vary:
    critic:
      next board: {agent.critic: successor}
      TD(0.7): {agent.critic: {use: lambda-return, lam: 0.7, values: hypothesis, quiet: false}}
      final result: {agent.critic: {use: lambda-return, lam: 1, values: hypothesis, quiet: false}}
      no critic: {agent.critic: none}
