description: "A study for `fourfold sweep`: the five agent programs, in the same houses."
extends: vacuum-reflex
task:
  dirt: {tile: 0.8, wood: 0.2, carpet: 0.05}
  max_steps: 60
sweep:
  seeds: 5
  choose: false
  vary:
    program:
      simple reflex: {}
      model-based:
        agent.performance_element:
          use: model-based
          rules: [if dirty then suck, if unvisited X then X, if stalest X then X]
      goal-based: {agent.performance_element: goal-based}
      utility-based, wrong beliefs:
        agent.performance_element: {use: utility-based, beliefs: {tile: 0.05, wood: 0.05, carpet: 0.8}}
      learning:
        experience.episodes: 50
        hypothesis: {use: linear, features: floor-kind}
        agent:
          problem_generator: {use: epsilon-greedy, explore: 0.1}
          performance_element: learned-utility
          critic: dirt-found
          learning_element: {use: lms, rate: {start: 0.05, end: 0.005, episodes: 50, shape: geometric}}
