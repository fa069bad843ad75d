"""Clusters as centres, and k-means."""
