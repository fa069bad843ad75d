"""Games on a small numpy board, whose rules are written once and compiled for their author."""
