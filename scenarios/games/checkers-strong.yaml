description: Millions of pattern features. The model is still linear, and the rule is still LMS.
extends: checkers-mlp.yaml
measures:
  vs_deeper_material: {use: tournament, opponent: {use: material, depth: 6}, depth: 4, games: 400, points: 0}
experience: {episodes: 100000, batch: 128}
hypothesis: {use: linear, features: patterns, limit: 100}
agent:
  critic: {discount: 0.99}
  learning_element: {use: lms, rate: {start: 4e-3, end: 3e-4, episodes: 100000, shape: geometric}}
