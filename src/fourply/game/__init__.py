"""The rules of Connect-4."""
