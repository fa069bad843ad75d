"""Finding plugins, and the components, scenarios and commands that they offer."""
