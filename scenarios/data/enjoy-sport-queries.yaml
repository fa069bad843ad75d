description: Candidate-Elimination that chooses its own examples, by asking the query that best halves the version space.
extends: enjoy-sport
task: {days: all}
agent:
  problem_generator: halving-queries
