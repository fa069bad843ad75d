"""Keeping the test items apart from all that an agent has trained on, copies included."""
