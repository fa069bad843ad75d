"""The mean of a classifier's weights over all its examples, at a cost that follows the examples."""
