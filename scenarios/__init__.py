"""The scenarios that ship with Fourfold: every YAML file here runs by its name."""
