"""Tables: reading users' files, the tasks that learn from them, and their features."""
