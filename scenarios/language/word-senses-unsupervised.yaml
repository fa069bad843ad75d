description: Find the senses of "interest" without labels, by clustering its uses.
seed: 0
task: {use: sense-clusters, clusters: 6}
measures:
  adjusted_rand: adjusted-rand
experience: {passes: 10, batch: all}
hypothesis:
  use: centres
  distance: cosine
  features: {use: context-words, bias: false}
agent:
  problem_generator: shuffled
  performance_element: nearest-cluster
  critic: own-cluster
  learning_element: k-means
