"""A neural network, and backpropagation."""
