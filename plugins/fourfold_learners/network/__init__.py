"""A neural network, and two ways to train it: backpropagation and Adam."""
