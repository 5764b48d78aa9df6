"""Positions and training data, in the forms that the readers take back."""
