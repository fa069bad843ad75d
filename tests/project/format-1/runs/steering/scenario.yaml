format: 1
plugins:
- learners
- worlds
name: steering
description: Learn to steer from a camera image by backpropagation, with displaced starts (after ALVINN).
seed: 0
task:
  use: steering
  length: 500
  radius: 20.0
  noise: 0.1
measures:
  on_road:
    use: stays-on-road
    points: 0
    drives: 3
experience:
  episodes: 100
  steps: null
  passes: null
  batch: 50
hypothesis:
  use: mlp
  features: retina
  hidden: 2
  activation: tanh
  limit: null
  spread: 0.02
agent:
  problem_generator:
    use: displaced-starts
    shift: 1.0
    turn: 10.0
    steps: 1
  performance_element: driver
  critic: driving-teacher
  learning_element:
    use: backpropagation
    rate: 0.01
    standardise: true
start_from: null
