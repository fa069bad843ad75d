description: Find the most specific conjunction by Find-S, from Mitchell's 4 days or from any table (set task.train).
extends: enjoy-sport
hypothesis: {use: conjunction, features: attributes}
agent:
  learning_element: find-s
