"""An agent whose language model is frozen, and whose prompt learns."""
