description: Keep only the most telling terms, and compare ways of choosing them, with labels and without.
extends: topics
measures:
  accuracy: accuracy-by-terms
hypothesis:
  features: {use: bag-of-words, keep: 300, select: information-gain}
