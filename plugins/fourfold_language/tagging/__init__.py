"""Giving each word a tag, such as its part of speech."""
