"""The data that the shipped scenarios use: public corpora to download, and synthetic data."""
