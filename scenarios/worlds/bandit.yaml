description: Ten slot machines. Which way of exploring loses least while it finds the best one?
task: {use: slot-machines, arms: 10}
measures:
  regret: regret
  return: {use: return, episodes: 1000}
experience: {episodes: 5000, batch: 10}
hypothesis: {use: linear, features: one-hot, initial: 0.5}
agent:
  problem_generator: thompson-sampling
  performance_element: greedy
  critic: monte-carlo   # an episode is one pull, so the target is its reward
  learning_element: sample-average
sweep:
  seeds: 10
  vary:
    exploration:
      ε-greedy: {agent.problem_generator: {use: epsilon-greedy, explore: 0.1}}
      UCB: {agent.problem_generator: {use: rarely-tried, bonus: 0.5}}
      Thompson: {agent.problem_generator: thompson-sampling}
