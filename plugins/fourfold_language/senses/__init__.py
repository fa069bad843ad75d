"""Telling which sense of a word is meant, with labels or without."""
