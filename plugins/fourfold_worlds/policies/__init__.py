"""Reinforcement learning with networks: policy gradients, and Q-learning from replayed steps."""
