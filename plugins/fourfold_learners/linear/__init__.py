"""The linear model, and the rules that train it."""
