"""A sympy relation to a term, node by node. What is not known to mean the same is refused."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial, reduce
from itertools import combinations, pairwise
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import BooleanAtom

from proofs.from_sympy.symbols import need_real, quantified, shown, unused_name, variables_of
from proofs.language.arithmetic import PARTIAL
from proofs.language.errors import InputError, SortError
from proofs.language.parser import parse, parse_statement
from proofs.language.sorts import BOOL, INT
from proofs.language.source import source
from proofs.language.syntax import MAX_DIGITS, MAX_LENGTH
from proofs.language.terms import (
    ONE,
    Term,
    bind,
    conjunction,
    make,
    name_of,
    number,
    remembered,
    subterms,
    variable,
)

# By exact class and number of arguments, since a subclass or a further argument may mean anything.
_FORMS = {
    (type(sympy.true), 0): "True",
    (type(sympy.false), 0): "False",
    (type(sympy.E), 0): "e",
    (type(sympy.pi), 0): "pi",
    (sympy.Eq, 2): "a == b",
    (sympy.Ne, 2): "a != b",
    (sympy.Lt, 2): "a < b",
    (sympy.Le, 2): "a <= b",
    (sympy.Gt, 2): "a > b",
    (sympy.Ge, 2): "a >= b",
    (sympy.Not, 1): "not a",
    (sympy.ITE, 3): "b if a else c",
    (sympy.UnevaluatedExpr, 1): "a",
    (sympy.Abs, 1): "abs(a)",
    (sympy.exp, 1): "exp(a)",
    (sympy.log, 1): "log(a)",
    (sympy.log, 2): "log(a, b)",
    (sympy.erf, 1): "erf(a)",
    **{(getattr(sympy, name), 1): f"{name}(a)" for name in ("sin", "cos", "sinh", "cosh", "tanh")},
    (sympy.tan, 1): "sin(a) / cos(a)",
    (sympy.floor, 1): "floor(a)",
    (sympy.ceiling, 1): "ceil(a)",
    (sympy.frac, 1): "a - floor(a)",
    (sympy.Mod, 2): "a % b",
    (sympy.sign, 1): "1 if a > 0 else -1 if a < 0 else 0",
    (sympy.Heaviside, 2): "1 if a > 0 else 0 if a < 0 else b",
    (sympy.KroneckerDelta, 2): "1 if a == b else 0",
}
_FOLDED = {sympy.Max: "larger", sympy.Min: "smaller", sympy.Xor: "ne"}
_ANY_BINOMIAL = "binomial(a, b) if a >= 0 else (-1)**b * binomial(b - a - 1, b) if b >= 0 else 0"
_GROUP = 20  # terms within one pair of brackets, which keep a long sum shallow
_BOUNDS = 8  # how many of the nearest bounds may show a sign, up to three at a time


def statement_of(relation: Any) -> str:
    if isinstance(relation, BooleanAtom):
        raise InputError(
            f"sympy evaluated the relation to {relation} as it was built, so nothing is left to "
            "check. Keep it with evaluate=False, as in Ge(a, b, evaluate=False), or give it as text"
        )
    try:
        variables = variables_of(relation)
        term = _Reader(variables, {}, ()).read(relation)
        if term.sort != BOOL:
            raise InputError(
                f"{shown(relation)} is no relation: compare it, as in Eq(a, b) or a < b"
            )
        for symbol, var in reversed(variables.items()):
            term = quantified(symbol, var, term)
        text = source(term)
    except RecursionError:
        raise InputError("the relation is nested too deeply") from None
    if parse_statement(text) != term:
        raise InputError("the relation cannot be written as text that reads back the same")
    return text


def _form(text: str, *args: Term) -> Term:
    try:
        return parse(text, dict(zip("abc", args, strict=False)))
    except InputError as error:  # which points into this text, and not at the user's
        raise SortError(str(error)) from None


def _joined(op: str, terms: Sequence[Term]) -> Term:
    if len(terms) <= _GROUP:
        return reduce(partial(_join, op), terms)
    return _joined(op, [_joined(op, terms[i : i + _GROUP]) for i in range(0, len(terms), _GROUP)])


def _join(op: str, left: Term, right: Term) -> Term:
    if op == "add" and (opposite := _unsigned(right)):
        return make("sub", left, opposite)
    return make(op, left, right)


def _unsigned(term: Term) -> Term | None:
    """The opposite of a term that is written with a minus sign in front."""
    if term.op in ("mul", "div") and (first := _unsigned(term.args[0])):
        return make(term.op, first, term.args[1])
    if term.op == "number" and term.data < 0:
        return number(-term.data)
    return term.args[0] if term.op == "neg" else None


@remembered
def _size(term: Term) -> int:
    return 1 + sum(map(_size, term.args))


def _risks(term: Term) -> int:
    """How many parts may be undefined."""

    def is_total(part: Term) -> bool:
        last = part.args[-1]
        return last.op == "number" and (part.op == "div" or (last.sort == INT and last.data >= 0))

    return sum(part.op in PARTIAL and not is_total(part) for part in subterms(term))


def _number(value: Any) -> Term:
    if value.is_Float:
        # 0.1 may be a tenth, or what rounding left of something else, and is stored as neither.
        moderate = value.is_zero or 1e-300 < abs(value) < 1e300
        if not moderate or Fraction(str(value)) != sympy.Rational(value):
            raise InputError(
                f"the Float {shown(value)} is rounded: "
                'give an exact number, such as Rational(1, 3) or Rational("0.1")'
            )
        value = sympy.Rational(value)
    if max(abs(value.p), value.q) >= 10**MAX_DIGITS:
        raise InputError(f"a number may have at most {MAX_DIGITS} digits")
    return number(Fraction(int(value.p), int(value.q)))


def _refusal(node: Any) -> InputError:
    if node in (sympy.oo, -sympy.oo, sympy.zoo, sympy.nan, sympy.I):
        cause = "is not a real number, and a statement has no others"
    elif isinstance(node, AppliedUndef | sympy.Indexed):
        cause = "is an unknown function: give the statement as text, with `for f in vectors(n)`"
    elif getattr(node, "is_Matrix", False):
        cause = "is a matrix: state the relation for its entries"
    else:
        kind = shown(type(node).__name__)
        cause = f"cannot be read: statements have no {kind}. Try doit() or rewrite(...) on it"
    return InputError(f"{shown(node)} {cause}")


@dataclass(frozen=True)
class _Reader:
    variables: Mapping[Any, Term]
    # An index takes the integers of its range, whatever its symbol assumes. So sympy is asked
    # about a plain integer in its place.
    indices: Mapping[Any, Any]
    bounds: tuple[Any, ...]  # what is not negative here, by the ranges and hypotheses around

    def read(self, node: Any) -> Term:
        try:
            term = self.translated(node)
        except SortError:
            raise InputError(f"{shown(node)} mixes numbers and truth values") from None
        if _size(term) > MAX_LENGTH:
            raise InputError(f"the statement would pass the limit of {MAX_LENGTH} characters")
        return term

    def translated(self, node: Any) -> Term:
        kind, args = type(node), node.args
        if (kind, len(args)) in _FORMS:
            return _form(_FORMS[kind, len(args)], *map(self.read, args))
        if kind in _FOLDED:
            return _joined(_FOLDED[kind], [self.read(arg) for arg in args])
        if isinstance(node, sympy.Rational | sympy.Float):
            return _number(node)
        match kind:
            case sympy.Symbol | sympy.Dummy if node in self.variables:
                need_real(self.indices.get(node, node))
                return self.variables[node]
            case sympy.Add:
                return _joined("add", [self.read(arg) for arg in node.as_ordered_terms()])
            case sympy.Mul | sympy.Pow:
                return self.product(sympy.Mul.make_args(node))
            case sympy.And | sympy.Or:
                # sympy keeps no order, and ours guard from left to right.
                parts = sorted(map(self.read, args), key=_risks)
                return make(kind.__name__.lower(), *parts) if parts[1:] else parts[0]
            case sympy.Implies:
                return make("implies", self.read(args[0]), self.assuming(args[0]).read(args[1]))
            case sympy.Equivalent:
                return conjunction(make("eq", *pair) for pair in pairwise(map(self.read, args)))
            case sympy.Piecewise:
                return self.piecewise(node)
            case sympy.Sum | sympy.Product:
                return self.sum(node, node.limits)
            case sympy.factorial:
                return _form("factorial(a)", self.integer(args[0], node))
            case sympy.binomial:
                top, bottom = (self.integer(arg, node) for arg in args)
                plain = self.is_nonnegative(args[0])
                return _form("binomial(a, b)" if plain else _ANY_BINOMIAL, top, bottom)
        raise _refusal(node)

    def product(self, factors: Sequence[Any]) -> Term:
        """As a fraction: to sympy, -x/2 is (-1/2)*x, and x/y is x*y**-1."""
        above, below, negative = list[Term](), list[Term](), False
        for factor in factors:
            if isinstance(factor, sympy.Rational):
                value = _number(factor).data
                negative ^= value < 0
                above.append(number(abs(value.numerator)))
                below.append(number(value.denominator))
            elif type(factor) is not sympy.Pow:
                above.append(self.read(factor))
            elif factor.exp.is_Rational and factor.exp < 0:
                below.append(self.power(factor.base, -factor.exp))
            else:
                above.append(self.power(factor.base, factor.exp))
        first, *rest = [term for term in above if term != ONE] or [ONE]
        top = _joined("mul", [make("neg", first) if negative else first, *rest])
        below = [term for term in below if term != ONE]
        return make("div", top, _joined("mul", below)) if below else top

    def power(self, base: Any, exponent: Any) -> Term:
        if exponent is sympy.S.One:
            return self.read(base)
        if exponent is sympy.S.Half:
            return make("sqrt", self.read(base))
        return make("pow", self.read(base), self.read(exponent))

    def piecewise(self, node: Any) -> Term:
        *cases, (default, last) = (pair.args for pair in node.args)
        if last is not sympy.true:
            raise InputError(
                f"{shown(node)} is nan where no condition holds: end it with (VALUE, True)"
            )
        term = self.read(default)
        for value, condition in reversed(cases):
            term = make("ite", self.read(condition), self.assuming(condition).read(value), term)
        return term

    def sum(self, node: Any, limits: Sequence[Any]) -> Term:
        """The last of the limits is the outermost."""
        if not limits:
            return self.read(node.function)
        index, low, high = limits[-1]
        is_sum = type(node) is sympy.Sum
        op, what, undoes = ("sum", "sum", "negates") if is_sum else ("prod", "product", "inverts")
        if low.is_infinite or high.is_infinite:
            raise InputError(
                f"{shown(node)} is an infinite {what}: state a bound on its partial {what}s"
            )
        first, last = self.integer(low, node), self.integer(high, node)
        if not self.is_nonnegative(high - low + 1):
            raise InputError(
                f"in {shown(node)}, it is not known that {shown(high)} >= {shown(low - 1)}. Below "
                f"that, sympy {undoes} the terms between the limits (Karr's convention), and our "
                f"{what} is empty. Assume it, with nonnegative=True or Implies(...)"
            )
        if type(index) not in (sympy.Symbol, sympy.Dummy):
            raise InputError(f"the index {shown(index)} of a {what} must be a plain Symbol")
        var = variable(unused_name(index, list(map(name_of, self.variables.values()))), INT)
        plain = sympy.Dummy(integer=True)
        inner = _Reader(
            {**self.variables, index: var},
            {**self.indices, index: plain},
            (*self.bounds, plain - self.plain(low), self.plain(high) - plain),
        )
        stop = self.read(high + 1) if high.is_Add or high.is_Integer else make("add", last, ONE)
        return bind(op, var, _form("range(a, b)", first, stop), inner.sum(node, limits[:-1]))

    def integer(self, part: Any, node: Any) -> Term:
        term = self.read(part)
        if term.sort != INT and not self.plain(part).is_integer:
            raise InputError(
                f"in {shown(node)}, {shown(part)} is not known to be an integer, and sympy's "
                "meaning at other numbers is not ours: use integer=True, or floor(...)"
            )
        return term

    def plain(self, part: Any) -> Any:
        return part.xreplace(self.indices)

    def assuming(self, condition: Any) -> _Reader:
        bounds = list(self.bounds)
        for part in sympy.And.make_args(condition):
            if type(part) in (sympy.Le, sympy.Ge, sympy.Lt, sympy.Gt):
                gap = self.plain(part.gts - part.lts)
                strict = type(part) in (sympy.Lt, sympy.Gt)
                bounds.append(gap - 1 if strict and gap.is_integer else gap)
        return replace(self, bounds=tuple(bounds))

    def is_nonnegative(self, part: Any) -> bool:
        """Whether sympy sees that, perhaps once some of the bounds are taken away."""
        value = self.plain(part)
        if value.has(sympy.Sum, sympy.Product):  # sympy takes its sign from what the index assumes
            return False
        bounds = [b for b in self.bounds if not b.has(sympy.Sum, sympy.Product)][-_BOUNDS:]
        chosen = (some for count in range(4) for some in combinations(bounds, count))
        return any((value - sympy.Add(*some)).is_nonnegative for some in chosen)
