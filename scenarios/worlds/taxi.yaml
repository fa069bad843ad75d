description: Fetch and deliver Gymnasium's taxi passenger, by Q-learning with a lookup table.
extends: frozen-lake
task: {id: Taxi-v4, masks: false, use_table: false}   # it finds out for itself which actions are useless
agent:
  problem_generator:
    explore: {end: 0.2, steps: 50000}
  learning_element:
    rate: {start: 0.7, end: 0.01, shape: linear}
