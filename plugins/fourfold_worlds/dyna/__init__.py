"""Dyna (Sutton and Barto, chapter 8): learn a model of the world, and practise in it."""
