"""Games between players: isolated workers, matches, tournaments and ratings."""
