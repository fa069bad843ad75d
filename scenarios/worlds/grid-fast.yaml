description: The 4x3 world at full speed. Large batches keep the work inside compiled code.
extends: grid-4x3
experience: {episodes: 200000, batch: 1024}
agent:
  learning_element:
    rate: {episodes: 200000}
