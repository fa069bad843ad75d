"""Playing batches of whole games with the search, compiled and on several threads."""
