"""Lab: write the LMS rule."""
