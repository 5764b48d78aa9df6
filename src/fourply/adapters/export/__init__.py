"""Writing a heuristic and a search as one Kaggle file."""
