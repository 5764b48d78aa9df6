"""One reader for each form of text, and detection.py, which chooses among them."""
