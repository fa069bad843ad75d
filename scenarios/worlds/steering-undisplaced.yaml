description: Learn to steer from the teacher's own drives alone, which never show how to recover.
extends: steering
agent:
  problem_generator: {shift: 0, turn: 0}
