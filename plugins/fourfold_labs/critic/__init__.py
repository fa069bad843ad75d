"""Lab: write the successor critic."""
