"""Feature templates, such as `tag[-1] word[0]`, which the tagger and the parser share."""
