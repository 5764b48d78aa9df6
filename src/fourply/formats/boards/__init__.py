"""A board as a grid of cells, in other programs' layouts, and back to an order of moves."""
