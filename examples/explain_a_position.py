"""Load a weights file, and list what its detectors see in a position."""

from pathlib import Path

import fourply as fp

heuristic = fp.Heuristic.load(Path(__file__).with_name("own_pattern.toml"))
board = fp.Board("445")

print(board)
for part in heuristic.explain(board, "X"):
    print(f"{part.feature:20} {part.weight:3} x {part.frequency:2} = {part.product:3}", *part.cells)
print(f"The value for X is {heuristic(board, 'X', board.to_move)}.")
