"""Positions, games and trees as text, in and out."""
