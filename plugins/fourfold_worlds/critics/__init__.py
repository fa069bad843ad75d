"""Methods of reinforcement learning. Each is a critic, which turns rewards into target values."""
