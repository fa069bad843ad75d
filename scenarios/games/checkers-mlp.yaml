description: A network with one hidden layer combines the same thirty features.
extends: checkers-samuel.yaml
hypothesis: {use: mlp, features: samuel, hidden: 32, activation: relu, limit: 100}
agent:
  learning_element: {use: backpropagation, rate: {start: 5e-5, end: 1e-6, episodes: 30000, shape: geometric}}
