description: Find IF-THEN rules in 9,714 synthetic pregnancy records with one planted rule, or in any table (set task.train).
task: {use: synthetic-caesarian, test_fraction: 0.33}
measures:
  accuracy: rule-counts
  risk: risk
experience: {passes: 1, batch: all}
hypothesis: {use: rules, features: conditions}
agent:
  problem_generator: shuffled
  performance_element: classify
  critic: labels
  learning_element: sequential-covering
