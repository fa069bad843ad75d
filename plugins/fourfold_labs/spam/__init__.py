"""Lab: write an active spam filter."""
