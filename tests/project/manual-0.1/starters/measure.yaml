extends: classify-text
description: Classify documents, and measure the result by starter.
measures:
  worst_class: starter
