"""A source file with one operator, constant or argument changed at a time."""

import ast
import copy

_SWAPS = {
    ast.Gt: (ast.GtE, ast.Lt, ast.Eq),
    ast.GtE: (ast.Gt, ast.LtE, ast.Eq),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Eq: (ast.NotEq, ast.LtE, ast.GtE),
    ast.Is: (ast.IsNot,),
    ast.Sub: (ast.Add, ast.FloorDiv),
    ast.Mult: (ast.Add,),
    ast.Or: (ast.And,),
    ast.And: (ast.Or,),
}
_LOOKALIKES = (
    ("alpha", "beta", "value", "inf"),
    ("low", "high", "best"),
    ("min", "max"),
    ("min_value", "max_value"),
)


def mutants(source):
    """Each mutant's source, by a description of its change."""
    tree, found = ast.parse(source), {}
    for number, node in enumerate(ast.walk(tree)):
        for text in _alternatives(node):
            changed = copy.deepcopy(tree)
            changed = _Replacer(list(ast.walk(changed))[number], text).visit(changed)
            place = f"{node.lineno}:{node.col_offset}"
            found[f"{place} {ast.unparse(node)} -> {text}"] = ast.unparse(changed)
    return found


class _Replacer(ast.NodeTransformer):
    def __init__(self, target, text):
        self.target = target
        self.new = ast.parse(text).body[0]
        if isinstance(target, ast.expr):
            self.new = self.new.value

    def visit(self, node):
        return self.new if node is self.target else self.generic_visit(node)


def _alternatives(node):
    def edited(**fields):
        return ast.unparse(type(node)(**{**dict(ast.iter_fields(node)), **fields}))

    match node:
        case ast.Compare(ops=[operator]):
            yield from (edited(ops=[other()]) for other in _SWAPS.get(type(operator), ()))
        case ast.BinOp(op=operator) | ast.BoolOp(op=operator):
            yield from (edited(op=other()) for other in _SWAPS.get(type(operator), ()))
        case ast.UnaryOp(operand=operand):
            yield ast.unparse(operand)
        case ast.Constant(value=int(number)):
            yield from (str(number + 1), str(number - 1))
        case ast.Name(id="inf", ctx=ast.Load()) | ast.Attribute(attr="inf"):
            yield from ("0", "1000", "1000000000")
        case ast.Name(id=name, ctx=ast.Load()):
            yield from (
                other for like in _LOOKALIKES if name in like for other in like if other != name
            )
        case ast.Attribute(attr="legal_moves"):
            yield from (f"{ast.unparse(node)}[{part}]" for part in ("1:", ":-1", ":6"))
        case ast.Call(args=arguments):
            for at in range(len(arguments) - 1):
                swapped = [*arguments[:at], arguments[at + 1], arguments[at], *arguments[at + 2 :]]
                yield edited(args=swapped)
            if ast.unparse(node.func) == "board.play":
                yield "board"
        case ast.Break():
            yield "continue"
