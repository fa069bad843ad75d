"""Scenarios: read, validate, wire."""
