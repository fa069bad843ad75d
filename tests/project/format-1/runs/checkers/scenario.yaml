format: 1
plugins:
- checkers
- games
- learners
name: checkers-lms
description: Learn checkers by self-play with least mean squares, on Mitchell's six features.
seed: 0
task: checkers
measures:
  vs_random:
    use: tournament
    points: 2
    opponent: random
    games: 100
    plies: 4
    openings: null
    depth: null
    seconds: null
    extend: null
    save: false
experience:
  episodes: 640
  steps: null
  passes: null
  batch: 64
hypothesis:
  use: linear
  features:
    use: mitchell
    view: mover
  limit: null
  initial: 0.0
agent:
  problem_generator:
    use: random-openings
    explore: 0.02
    fewest: 0
    plies: 6
  performance_element:
    use: search
    depth: 1
    extend: true
    seconds: null
    progress: false
    enhance: true
    opponent: null
    side: either
  critic:
    use: successor
    side: both
  learning_element:
    use: lms
    rate: 0.0001
start_from: null
