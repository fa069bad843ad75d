description: Learn Othello by self-play with n-tuples. Its rules are written once, and compiled for the author.
seed: 0
task: othello
measures:
  vs_discs: {use: tournament, opponent: piece-count, games: 400, points: 10}
  vs_square_weights:
    use: tournament
    games: 400
    points: 10
    opponent:
      use: piece-count
      squares:                                  # the usual table, due to Yoshioka, Ishii and Ito
        - [100, -25, 10, 5, 5, 10, -25, 100]
        - [-25, -25, 2, 2, 2, 2, -25, -25]
        - [10, 2, 5, 1, 1, 5, 2, 10]
        - [5, 2, 1, 2, 2, 1, 2, 5]
        - [5, 2, 1, 2, 2, 1, 2, 5]
        - [10, 2, 5, 1, 1, 5, 2, 10]
        - [-25, -25, 2, 2, 2, 2, -25, -25]
        - [100, -25, 10, 5, 5, 10, -25, 100]
experience: {episodes: 20000, batch: 50}
hypothesis: {use: linear, features: n-tuples, limit: 100}
agent:
  problem_generator: {use: random-openings, explore: 0.1}
  performance_element: {use: search, depth: 1}
  critic: {use: lambda-return, lam: 0.5}
  learning_element: {use: lms, rate: {start: 2e-3, end: 2e-4, episodes: 20000}}
