"""The learning-agent model. Begin with loop.py, and then read roles.py and messages.py."""
