"""Problem generators for environments: where to start, and when to try what does not look best."""
