"""Text: the tasks whose items are documents, and the bag of words."""
