extends: pos-tagging
description: Tag each word with its Penn Treebank tag, such as NNP or VBD.
task: {tags: penn}
experience: {passes: 10}
agent:
  learning_element: {margin: 50}
