"""Textbook minimax and alpha-beta, in plain Python."""
