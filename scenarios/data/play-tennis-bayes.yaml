description: Classify by naive Bayes and show its counts, for Mitchell's 14 days or any table (set task.train).
extends: play-tennis
hypothesis:
  use: naive-bayes
  smoothing: 0   # as in the book
  features: {use: attributes, ranges: 5}
agent:
  learning_element: count-values
