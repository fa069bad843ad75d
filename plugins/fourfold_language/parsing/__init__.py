"""Building a sentence's constituency tree. The parser tags the words first, so this builds on `tagging`."""
