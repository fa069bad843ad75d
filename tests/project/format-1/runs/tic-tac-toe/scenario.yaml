format: 1
plugins:
- games
- learners
- tictactoe
name: tic-tac-toe
description: Learn tic-tac-toe by self-play with a lookup table, and set the learned values beside the
  true ones.
seed: 0
task: tic-tac-toe
measures:
  vs_random:
    use: tournament
    points: 0
    opponent: random
    games: 20
    plies: 0
    openings: null
    depth: null
    seconds: null
    extend: null
    save: false
experience:
  episodes: 40
  steps: null
  passes: null
  batch: 10
hypothesis:
  use: linear
  features: open-lines
  limit: null
  initial: 0.0
agent:
  problem_generator:
    use: standard-start
    explore: 0.9
  performance_element:
    use: search
    depth: 1
    extend: false
    seconds: null
    progress: false
    enhance: true
    opponent: null
    side: either
  critic:
    use: lambda-return
    lam: 0.0
    discount: 1.0
    values: search
    quiet: true
  learning_element:
    use: lms
    rate: 0.01
start_from: null
