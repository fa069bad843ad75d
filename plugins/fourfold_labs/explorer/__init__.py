"""Lab: write a problem generator."""
