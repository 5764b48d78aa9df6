"""Many entries at once: who plays whom, the store that keeps the games, and the reports."""
