"""Lab: design checkers features that beat Mitchell's."""
