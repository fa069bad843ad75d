"""The vacuum world, and Russell and Norvig's five agent programs."""
