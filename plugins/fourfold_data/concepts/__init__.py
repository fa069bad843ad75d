"""Concept learning: conjunctions, rules, and the textbook's worked examples."""
