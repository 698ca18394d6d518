"""The limit on nesting, which keeps every recursion over a term within Python's stack.

To a parser, a flat sum of n terms is n levels deep. Brackets make it shallow.
"""

import ast
from collections.abc import Callable
from functools import partial, reduce

MAX_DEPTH = 150
_GROUP = 20  # terms within one pair of brackets
_Join = Callable[[list[ast.expr]], ast.expr]


def is_too_deep(tree: ast.expr) -> bool:
    nodes: list[tuple[ast.AST, int]] = [(tree, 1)]
    for node, depth in nodes:
        if depth > MAX_DEPTH:
            return True
        children = list(ast.iter_child_nodes(node))
        # Each further argument, `for` or `if` is one more level of the term.
        chained = isinstance(node, ast.Call | ast.GeneratorExp | ast.comprehension)
        levels = max(1, len(children) - 1) if chained else 1
        nodes += [(child, depth + levels) for child in children]
    return False


def regrouped(tree: ast.expr) -> ast.expr:
    """The same expression, with brackets in each long sum, product, union, `max` and `min`."""
    top = ast.Expression(tree)
    waiting: list[ast.AST] = [top]
    while waiting:  # no recursion: the tree is too deep for it
        node = waiting.pop()
        for name, value in ast.iter_fields(node):
            setattr(node, name, _flat(value))
        waiting += ast.iter_child_nodes(node)
    return top.body


def _flat(node: object) -> object:
    match node:
        case list():
            return list(map(_flat, node))
        case ast.Call(ast.Name("max" | "min"), args, []) if len(args) > _GROUP:
            return _grouped(args, lambda group: _at(node, ast.Call(node.func, group, [])))
        case ast.BinOp():
            sign = ast.Add() if isinstance(node.op, ast.Sub) else node.op
            operands = _operands(node, type(sign))
            if len(operands) > _GROUP and isinstance(sign, _ASSOCIATIVE):
                return _grouped(operands, partial(reduce, partial(_joined, sign)))
    return node


_ASSOCIATIVE = ast.Add | ast.Mult | ast.BitOr | ast.BitAnd


def _operands(node: ast.expr, sign: type) -> list[ast.expr]:
    found: list[ast.expr] = []
    while isinstance(node, ast.BinOp):
        if isinstance(node.op, sign):
            found.append(node.right)
        elif isinstance(node.op, ast.Sub) and sign is ast.Add:
            found.append(_at(node.right, ast.UnaryOp(ast.USub(), node.right)))
        else:
            break
        node = node.left
    return [node, *reversed(found)]


def _joined(sign: ast.operator, left: ast.expr, right: ast.expr) -> ast.expr:
    match sign, right:
        case ast.Add(), ast.UnaryOp(ast.USub(), operand):
            return _at(left, ast.BinOp(left, ast.Sub(), operand))
    return _at(left, ast.BinOp(left, sign, right))


def _grouped(items: list[ast.expr], join: _Join) -> ast.expr:
    while len(items) > 1:
        groups = (items[start : start + _GROUP] for start in range(0, len(items), _GROUP))
        items = [join(group) if len(group) > 1 else group[0] for group in groups]
    return items[0]


def _at(place: ast.expr, node: ast.expr) -> ast.expr:
    return ast.copy_location(node, place)
