description: Thirty positional features in the manner of Samuel's, and a value that saturates as a win nears.
extends: checkers-td.yaml
experience: {episodes: 30000}
hypothesis: {features: samuel, limit: 100}
agent:
  critic: {lam: 0.7}
  learning_element: {rate: {start: 3e-4, end: 2e-5, episodes: 30000, shape: geometric}}
