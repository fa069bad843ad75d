description: A model-based reflex agent remembers where it has been, and so wastes fewer moves.
extends: vacuum-reflex
agent:
  performance_element:
    use: model-based
    rules:
      - if dirty then suck
      - if unvisited X then X
      - if stalest X then X   # the neighbour that it has left alone for longest
