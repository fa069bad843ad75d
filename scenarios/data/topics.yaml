description: Sort Reuters news stories into eight topics.
extends: classify-text
task: reuters
hypothesis: {use: averaged-linear, features: bag-of-words}
