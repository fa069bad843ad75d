description: Balance Gymnasium's pole, by deep Q-learning with experience replay.
extends: gymnasium
experience: {steps: 50000, batch: 128}
hypothesis: {use: mlp, features: numbers, hidden: 64, layers: 2, spread: 0.3}
agent:
  problem_generator:
    use: epsilon-greedy
    explore: {start: 1, end: 0.04, steps: 8000}
    steps: 128
  critic: {use: dqn, lam: 0.8}
  learning_element:
    use: adam
    rate: {start: 0.002, end: 0.00001, steps: 50000}
