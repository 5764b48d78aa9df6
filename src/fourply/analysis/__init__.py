"""Measuring play against the solver, and fitting weights to it."""
