"""Lab: write a model-based vacuum agent."""
