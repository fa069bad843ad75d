"""Agent = architecture + program: how an agent acts in an environment."""
