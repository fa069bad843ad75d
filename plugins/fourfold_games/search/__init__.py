"""Choosing a move by looking ahead. Read minimax.py first, and then alphabeta.py."""
