extends: pos-tagging
description: Tag each word with its Penn Treebank tag, such as NNP or VBD.
task: {tags: penn}
experience: {passes: 10}
hypothesis:
  features: {cutoff: 2}
agent:
  learning_element: {margin: 50}
