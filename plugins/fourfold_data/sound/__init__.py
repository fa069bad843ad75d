"""Recordings: reading them, telling their speakers apart, and MFCC features."""
