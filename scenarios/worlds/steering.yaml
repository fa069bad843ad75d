description: Learn to steer from a camera image by backpropagation, with displaced starts (after ALVINN).
task: steering
measures:
  on_road: {use: stays-on-road, drives: 100, points: 0}
  preview: {use: stays-on-road, drives: 10, points: 4}   # a cheaper look, for the learning curve
experience: {episodes: 20000, batch: 50}
hypothesis: {use: mlp, features: retina, hidden: 4, spread: 0.02}
agent:
  problem_generator: {use: displaced-starts, shift: 1.0, turn: 10}
  performance_element: driver
  critic: driving-teacher
  learning_element: {use: backpropagation, rate: 0.01}
