"""Computer players: naming one, loading it, and asking it for a move."""
