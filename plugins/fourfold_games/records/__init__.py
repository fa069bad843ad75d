"""Learning from recorded games."""
