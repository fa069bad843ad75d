description: The cliff again. SARSA allows for its own random moves, and keeps away from the edge.
extends: cliff-q
agent:
  critic: sarsa
