description: Predict a column of categories from numbers, text, recordings and images (set task.train). Without a file, it uses the wine data.
extends: topics-pretrained
task: classify-mixed-table
hypothesis:
  params: {class_weight: null}
