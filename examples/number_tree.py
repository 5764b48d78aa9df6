"""Alpha-beta on a tree from the blackboard, with every window, bound and cut-off printed."""

import fourply as fp

RELATIONS = {"exact": "=", "upper": "<=", "lower": ">="}


def show(node: fp.TraceNode, indent: str = "") -> None:
    kind = "leaf" if not node.children else "MAX" if node.is_max else "MIN"
    window = f"[{node.alpha}, {node.beta}]"
    print(f"{indent}{kind} {window} value {RELATIONS[node.bound]} {node.value}")
    for child in node.children:
        show(child, indent + "    ")
    for move in node.pruned:
        print(f"{indent}    branch {move} pruned")


result = fp.alphabeta([[3, 12, 8], [2, 4, 6], [14, 5, 2]], trace=True)
assert result.tree is not None
show(result.tree)
print(f"MAX takes branch {result.move}, after reading {result.leaves} of the 9 leaves.")
