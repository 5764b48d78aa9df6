"""Checking one submission, grading a class, and writing the assignment."""
