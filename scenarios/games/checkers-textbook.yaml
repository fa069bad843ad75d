description: Mitchell's checkers learner as the book prints it. It learns badly; checkers-lms mends it.
extends: checkers-lms.yaml
experience: {episodes: 2000, batch: 1}
hypothesis:
  features: {use: mitchell, view: black}
agent:
  problem_generator: standard-start
  performance_element: {extend: false}
  critic: {use: successor, side: first}
