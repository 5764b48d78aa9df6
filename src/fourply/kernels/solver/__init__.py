"""The exact solver. Scores are for the side to move, and depend only on the cells left empty."""
