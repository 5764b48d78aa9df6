"""Small tools with no knowledge of the game."""
