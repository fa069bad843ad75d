"""A PyTorch module as the hypothesis."""
