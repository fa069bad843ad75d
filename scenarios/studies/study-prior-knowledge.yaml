extends: checkers-lms
description: "A study for `fourfold sweep`: checkers from zero weights, and from knowing what pieces are worth."
measures:
  vs_random: null
  vs_material: {games: 200}
experience: {episodes: 100, batch: 1}
agent:
  problem_generator: {explore: 0.1}
  critic: {use: lambda-return, lam: 0.7}
sweep:
  seeds: 10
  choose: false
  vary:
    start:
      zero weights: {}
      material weights:
        hypothesis.initial: {bp: 10, rp: -10, bk: 5, rk: -5}
