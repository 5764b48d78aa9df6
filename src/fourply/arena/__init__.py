"""Games between players: matches, tournaments and ratings."""
