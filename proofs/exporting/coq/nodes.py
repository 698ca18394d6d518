"""Formulas of real arithmetic as Coq sees them, and the kernel's normal form of each.

The kernel multiplies everything out. A node keeps the shape in which it is written, because
theorems should read like their statements, and because Coq rewrites by shape.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from flint import fmpq

from proofs.kernel.refutation_facts import mirrored
from proofs.language import symbolic as sym
from proofs.language.symbolic import ANY, EQ, LT, NE, Atom, Compare, Number, Rational, Truth

Test = Callable[[Number, int], Truth]
OPERATIONS = ("max", "min", "abs", "inv", "sqrt", "if")  # all that is not polynomial


class NotCovered(Exception):
    """No theorem is written. The message says why."""


class TooLarge(NotCovered):
    """Coq would take too long over it."""


@dataclass(frozen=True, eq=False)
class Node:
    """`data` is, for each `op` that has any:

    number    its value
    name      the Coq name, and the kernel's atom
    poly      its terms, each a coefficient and the positions of its factors in `args`
    pow       the exponent
    call      the Coq name of a definition, the names of its parameters, and its body
    compare   the signs that left - right may have, and the kernel's multiple of left - right
    all, any  the names that it binds
    """

    op: str
    args: tuple[Node, ...] = ()
    data: Any = None


TRUE, FALSE = Node("true"), Node("false")


def number(value: Rational) -> Node:
    return Node("number", data=fmpq(value))


def name(text: str, atom: Atom) -> Node:
    return Node("name", data=(text, atom))


def junction(is_and: bool, parts: list[Node]) -> Node:
    neutral, decisive = (TRUE, FALSE) if is_and else (FALSE, TRUE)
    op = "and" if is_and else "or"
    flat = [
        p for part in parts for p in (part.args if part.op == op else [part]) if p is not neutral
    ]
    if decisive in flat:
        return decisive
    return Node(op, tuple(flat)) if len(flat) > 1 else flat[0] if flat else neutral


def dual(node: Node) -> Node:
    """The negation, moved down to the comparisons. It has the same shape."""
    if node.op == "compare":
        return Node("compare", node.args, (ANY ^ node.data[0], node.data[1]))
    if node.op == "implies":
        return Node("and", (node.args[0], dual(node.args[1])))
    if node.op in ("true", "false"):
        return FALSE if node is TRUE else TRUE
    op = {"and": "or", "or": "and", "all": "any", "any": "all"}[node.op]
    return Node(op, tuple(map(dual, node.args)), node.data)


def substituted(node: Node, values: Mapping[str, Node]) -> Node:
    """With nodes in place of some names. No name is bound twice on a path, so none is captured."""
    if node.op == "name":
        return values.get(node.data[0], node)
    args = tuple(substituted(arg, values) for arg in node.args)
    return node if args == node.args else Node(node.op, args, node.data)


def unfolded(node: Node) -> Node:
    """Without definitions, and with each quotient as a product with an inverse."""
    args = tuple(map(unfolded, node.args))
    if node.op == "call":
        _, parameters, body = node.data
        return substituted(unfolded(body), dict(zip(parameters, args, strict=True)))
    if node.op == "div":
        return Node("mul", (args[0], Node("inv", args[1:])))
    return node if args == node.args else Node(node.op, args, node.data)


def subnodes(node: Node) -> Iterator[Node]:
    stack = [node]
    while stack:
        yield (part := stack.pop())
        stack += reversed(part.args)


def clearing(numbers: Sequence[fmpq]) -> fmpq:
    """The least positive factor that makes each of them an integer."""
    return fmpq(math.lcm(*(int(x.q) for x in numbers)), math.gcd(*(int(x.p) for x in numbers)))


def whole_multiple(value: Number) -> fmpq:
    return clearing([fmpq(c) for c in sym.terms_of(value).values()] or [fmpq(1)])


def orientation(fact: Compare) -> int:
    """The sign by which a fact comes to read 0 < e, 0 <= e, 0 = e or 0 <> e."""
    return -1 if fact.signs & LT and fact.signs != NE else 1


class Shaper:
    """Gives the kernel's values a shape. An atom with no name is written out."""

    def __init__(self, names: Mapping[Atom, Node], fresh: Callable[[str], str] | None) -> None:
        self.names, self.fresh = names, fresh

    def number(self, value: Number) -> Node:
        if not isinstance(value, sym.Poly):
            return number(value)
        atoms = sorted(value.atoms, key=self._rank)
        position = {atom: i for i, atom in enumerate(atoms)}
        terms = [(fmpq(c), sorted(position[a] for a in m)) for m, c in value.terms.items()]
        terms.sort(key=lambda term: (-len(term[1]), term[1]))
        return Node("poly", tuple(map(self.atom, atoms)), terms)

    def _rank(self, atom: Atom) -> tuple[bool, int, str]:
        return bool(atom.args), len(atom), atom

    def atom(self, atom: Atom) -> Node:
        return self.names[atom] if atom in self.names else self.operation(atom)

    def operation(self, atom: Atom) -> Node:
        match atom.kind, atom.args:
            case "max" | "inv", args:
                return Node(atom.kind, tuple(map(self.number, args)))
            case "radical", (base, 2):
                return Node("sqrt", (self.number(base),))
            case "ite", (condition, *branches):
                test = Shaper(self.names, None).formula(condition, self.balanced)
                return Node("if", (test, *map(self.number, branches)))
        what = "a higher root" if atom.kind == "radical" else atom.kind
        raise NotCovered(f"it is not polynomial: it has {what}")

    def one_sided(self, fact: Compare) -> Node:
        """As 0 <= e and so on, with integer coefficients: the form of every fact in a proof."""
        scale = orientation(fact) * whole_multiple(fact.poly)
        signs = mirrored(fact.signs) if scale > 0 else fact.signs
        return Node("compare", (number(0), self.number(fact.poly * scale)), (signs, -1 / scale))

    def balanced(self, fact: Compare) -> Node:
        """With no minus sign."""
        sign = -orientation(fact) if fact.signs not in (EQ, NE) else 1
        terms = sym.terms_of(fact.poly * sign).items()
        left = sym.polynomial({m: c for m, c in terms if c > 0})
        right = sym.polynomial({m: -c for m, c in terms if c < 0})
        signs = fact.signs if sign > 0 else mirrored(fact.signs)
        return Node("compare", (self.number(left), self.number(right)), (signs, sign))

    def formula(self, truth: Truth, compare: Callable[[Compare], Node] | None = None) -> Node:
        if isinstance(truth, bool):
            return TRUE if truth else FALSE
        if isinstance(truth, Compare):
            return (compare or self.one_sided)(truth)
        if isinstance(truth, sym.Junction):
            parts = tuple(self.formula(part, compare) for part in truth.parts)
            return Node("and" if truth.is_and else "or", parts)
        if self.fresh is None:
            raise NotCovered("a condition has a quantifier over an infinite domain")
        bound = {atom: name(self.fresh("u'"), atom) for atom in truth.bound}
        outer = {a: n for a, n in self.names.items() if a.unknowns.isdisjoint(bound)}
        body = Shaper(outer | bound, self.fresh).formula(truth.body)
        return Node("all" if truth.is_all else "any", (body,), tuple(bound.values()))


class Normaliser:
    """Computes the kernel's form of unfolded nodes. `test` settles the comparisons that it can."""

    def __init__(self, test: Test = sym.compare) -> None:
        self.test = test
        self._done: dict[Node, Any] = {}

    def __call__(self, node: Node) -> Any:
        if node not in self._done:
            self._done[node] = self._value(node, [self(arg) for arg in node.args])
        return self._done[node]

    def difference(self, node: Node) -> Number:
        """The value whose sign a comparison is about."""
        value: Number = (self(node.args[0]) - self(node.args[1])) * node.data[1]
        return value

    def candidates(self, node: Node) -> list[Number]:
        """The values of which the kernel takes the maximum, for max, min and abs."""
        values = [self(arg) for arg in node.args]
        negated = [-value for value in values]
        return {"max": values, "min": negated, "abs": values + negated}[node.op]

    def _value(self, node: Node, args: list[Any]) -> Any:
        match node.op:
            case "number":
                return node.data
            case "name":
                return sym.lift(node.data[1])
            case "poly":
                return sym.total(math.prod((args[i] for i in m), start=c) for c, m in node.data)
            case "add":
                return sym.total(args)
            case "sub":
                return args[0] - args[1]
            case "neg":
                return -args[0]
            case "mul":
                return args[0] * args[1]
            case "pow":
                return math.prod(args * node.data)
            case "inv":
                return sym.apply("inv", args[0])
            case "sqrt":
                return sym.apply("radical", args[0], 2)
            case "max" | "min" | "abs":
                largest = sym.maximum(self.candidates(node), self.test)
                return -largest if node.op == "min" else largest
            case "if":
                return sym.choice(*args)
            case "compare":
                signs, scale = node.data
                return self.test(self.difference(node), signs if scale > 0 else mirrored(signs))
            case "and" | "or":
                return sym.junction(node.op == "and", args)
            case "implies":
                return sym.either(sym.negate(args[0]), args[1])
            case "all" | "any":
                return sym.quantified(node.op == "all", [v.data[1] for v in node.data], args[0])
        return {"true": True, "false": False}[node.op]
