"""A Heuristic with weights of its own."""

from fourply import Heuristic

eval_fn = Heuristic({"lines-through-stone": 1, "three-in-a-row-2-ends": 20})
