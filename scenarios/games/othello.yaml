description: Learn Othello by self-play with n-tuples. Its rules are written once, and compiled for the author.
seed: 0
task: othello
measures:
  vs_discs: {use: tournament, opponent: piece-count, games: 400, depth: 2, points: 10}
  vs_square_weights:
    use: tournament
    games: 400
    depth: 2
    points: 10
    opponent:
      use: piece-count
      squares:                                  # the standard table of square weights, times 100
        - [100, -25, 10, 5, 5, 10, -25, 100]
        - [-25, -25, 1, 1, 1, 1, -25, -25]
        - [10, 1, 5, 2, 2, 5, 1, 10]
        - [5, 1, 2, 1, 1, 2, 1, 5]
        - [5, 1, 2, 1, 1, 2, 1, 5]
        - [10, 1, 5, 2, 2, 5, 1, 10]
        - [-25, -25, 1, 1, 1, 1, -25, -25]
        - [100, -25, 10, 5, 5, 10, -25, 100]
experience: {episodes: 100000, batch: 100}
hypothesis: {use: linear, features: n-tuples, limit: 100}
agent:
  problem_generator: {use: random-openings, explore: 0.1}
  performance_element: {use: search, depth: 1}   # it practises with one ply, and both sides are measured with two
  critic: {use: lambda-return, lam: 0.7}
  learning_element: {use: lms, rate: {start: 1e-3, end: 5e-5, episodes: 100000}}
