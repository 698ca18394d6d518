"""The laws of exp and log, as facts about points on the graph of exp."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from flint import fmpz

from proofs.fields import Field
from proofs.kernel import algebra, rules
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import Theorem
from proofs.language.parser import parse
from proofs.language.sorts import REAL
from proofs.language.terms import ONE, ZERO, Term, make, number, variable
from proofs.oracle.rule import smt
from proofs.tactics.algebra.conditions import field_identity, from_only, holds
from proofs.tactics.algebra.equations import at_reals, chained, for_all_reals
from proofs.tactics.core.automatic import EFFORT
from proofs.tactics.core.goal import Goal, Stuck

MAX_MULTIPLE = 12
MAX_DEGREE = 4

# What follows from exp(a) == u and exp(b) == v, and the instances of the axioms that show it.
_LAWS = {
    "sum": ("exp(a + b) == u * v", ["exp_sum: a, b"]),
    "difference": ("exp(a - b) == u / v", ["exp_sum: a - b, b", "exp_tangent: b"]),
    "order": (
        "(a < b) == (u < v) and (a > b) == (u > v) and u > 0 and v > 0",
        ["exp_increasing: a, b", "exp_increasing: b, a", "exp_tangent: a", "exp_tangent: b"],
    ),
    "tangent": (
        "u >= v * (1 + a - b) and (a == b or u > v * (1 + a - b))",
        ["exp_sum: a - b, b", "exp_tangent: a - b", "exp_tangent: b"],
    ),
}


class Point(NamedTuple):
    """A theorem `exp(exponent) == value`."""

    theorem: Theorem

    @property
    def exponent(self) -> Term:
        return self.theorem.conclusion.args[0].args[0]

    @property
    def value(self) -> Term:
        return self.theorem.conclusion.args[1]


def related(goal: Goal, name: str, first: Point, second: Point) -> Theorem:
    if (key := ("exp", name)) not in goal.cache:
        scope = {letter: variable(f"{letter}#law", REAL) for letter in "aubv"}
        conclusion, uses = _LAWS[name]
        axioms = [
            rules.axiom(axiom, *(parse(text, scope) for text in values.split(", ")))
            for axiom, values in (use.split(": ") for use in uses)
        ]
        statement = parse(f"implies(exp(a) == u and exp(b) == v, {conclusion})", scope)
        goal.cache[key] = for_all_reals(
            list(scope.values()), smt(statement, "smt", EFFORT, *axioms)
        )
    law = at_reals(goal.cache[key], [first.exponent, first.value, second.exponent, second.value])
    return rules.modus_ponens(law, rules.conjoin(first.theorem, second.theorem))


def origin() -> Point:
    return Point(from_only(make("eq", make("exp", ZERO), ONE), rules.axiom("exp_tangent", ZERO)))


def at_exponent(exponent: Term) -> Point:
    value = make("exp", exponent)
    return Point(rules.unfold(value))  # with nothing to unfold, this is `value == value`


def at_value(goal: Goal, value: Term) -> Point | None:
    """The point with this value, if that is positive."""
    if value.op == "exp":
        return at_exponent(*value.args)
    if value.op == "pow" and not algebra.is_arithmetic(value):
        axiom = rules.axiom("power_exp", *value.args)
        if positive := holds(goal, axiom.conclusion.args[0]):
            equation = rules.modus_ponens(axiom, positive)
            return Point(chained(rules.unfold(equation.conclusion.args[1]), equation))
    return _logarithm(goal, value)


def _logarithm(goal: Goal, value: Term) -> Point | None:
    axiom = rules.axiom("exp_log", value)
    positive = holds(goal, axiom.conclusion.args[0])
    return Point(rules.modus_ponens(axiom, positive)) if positive else None


def point_of(goal: Goal, atom: Term) -> Point | None:
    if atom.op == "log":
        return _logarithm(goal, *atom.args)
    return at_value(goal, atom) if atom.op in ("exp", "sqrt", "pow") else None


def _combined(goal: Goal, multiples: Sequence[tuple[Point, int]]) -> Point:
    def step(total: Point, move: tuple[Point, str]) -> Point:
        return Point(related(goal, move[1], total, move[0]))

    moves = [(p, "sum" if n > 0 else "difference") for p, n in multiples for _ in range(abs(n))]
    return reduce(step, moves, origin())


def _same_exponent(goal: Goal, first: Point, second: Point, equal: Theorem) -> Theorem:
    order = related(goal, "order", first, second)
    return from_only(make("eq", first.exponent, second.exponent), order, equal)


def _factors(goal: Goal, value: Term) -> list[tuple[Point, int]] | None:
    """A positive value as a product of powers of primes and of irreducible positive factors."""
    field, found = Field(value), []
    ratio = field.of(value)
    (a, top), (b, bottom) = ratio.top.factor(), ratio.bottom.factor()
    if not a or max(abs((a / b).p), (a / b).q) > 10**12:
        return None
    parts = [(field.expanded(f), s * int(n)) for fs, s in ((top, 1), (bottom, -1)) for f, n in fs]
    for integer, sign in (((a / b).p, 1), ((a / b).q, -1)):
        parts += [(number(int(prime)), sign * int(n)) for prime, n in fmpz(integer).factor()]
    for factor, count in parts:
        point = at_value(goal, factor) or at_value(goal, make("neg", factor))
        if point is None and count % 2 == 0:
            point, count = at_value(goal, make("mul", factor, factor)), count // 2
        if point is None or abs(count) > MAX_MULTIPLE:
            return None
        found.append((point, count))
    return found


def _law_of_log(goal: Goal, point: Point) -> Iterator[Theorem]:
    """The logarithm of a product is a sum, and that of a square root is a half."""
    if (factors := _factors(goal, point.value)) is not None:
        whole = _combined(goal, factors)
        with suppress(Stuck, Rejected):
            equal = field_identity(goal, make("eq", point.value, whole.value))
            yield _same_exponent(goal, point, whole, equal)
    if point.value.op == "sqrt" and (square := _logarithm(goal, *point.value.args)):
        twice = _combined(goal, [(point, 2)])
        if equal_ := holds(goal, make("eq", square.value, twice.value)):
            yield _same_exponent(goal, square, twice, equal_)
            yield from _law_of_log(goal, square)


def _laws_of_exp(goal: Goal, points: Sequence[Point]) -> Iterator[Theorem]:
    """Each value as a product, with one factor for each monomial of the exponents."""
    exponents = [algebra.polynomial(point.exponent) for point in points]
    for point, exponent in zip(points, exponents, strict=True):
        multiples = []
        for monomial, weight in exponent.items():
            parts = math.lcm(*(e[monomial].denominator for e in exponents if monomial in e))
            unit = algebra.expression({monomial: Fraction(1, parts)})
            base = _logarithm(goal, *unit.args) if unit.op == "log" else None
            multiples.append((base or at_exponent(unit), int(weight * parts)))
        multiples.sort(key=lambda pair: algebra.fingerprint(pair[0].exponent))
        if all(abs(count) <= MAX_MULTIPLE for _, count in multiples):
            whole = _combined(goal, multiples)
            yield from (rules.conjunct(related(goal, "order", p, p), 2) for p, _ in multiples)
            yield chained(
                rules.unfold(point.value),
                point.theorem,
                rules.normalise(point.theorem.conclusion.args[0]),
                rules.normalise(whole.theorem.conclusion.args[0]),
                whole.theorem,
            )


def laws(goal: Goal, points: Sequence[Point]) -> list[Theorem]:
    """Equations that express the points through as few as possible."""
    found = [law for p in points if p.exponent.op == "log" for law in _law_of_log(goal, p)]
    return [*found, *_laws_of_exp(goal, points)]


def exponentiated(goal: Goal, points: Sequence[Point]) -> list[Theorem]:
    """For a goal that compares sums of logarithms, the comparison of products that it comes to."""
    if goal.formula.op not in ("eq", "ne", "lt", "le", "gt", "ge"):
        return []
    if not goal.formula.args[0].sort.is_number:
        return []
    gap = algebra.polynomial(make("sub", *goal.formula.args))
    logs = {p: gap.pop(frozenset([(p.exponent, 1)]), 0) for p in points if p.exponent.op == "log"}
    scale = math.lcm(*(weight.denominator for weight in logs.values()))
    counts = [abs(int(weight * scale)) for weight in logs.values()]
    # z3 does not count its work on polynomials of high degree, so those could run for minutes.
    if not 0 < sum(counts) <= MAX_DEGREE or any(atom.op == "log" for m in gap for atom, _ in m):
        return []
    rest = at_exponent(algebra.expression({m: weight * scale for m, weight in gap.items()}))
    whole = _combined(goal, [(rest, 1), *((p, int(weight * scale)) for p, weight in logs.items())])
    order = related(goal, "order", whole, origin())
    return [order, related(goal, "tangent", rest, origin()), *_laws_of_exp(goal, [*points, rest])]


def enclosure(atom: Term) -> Theorem | None:
    """Close rational bounds on exp or log at a number. Floats propose, and intervals confirm."""
    if atom.op in ("exp", "log") and atom.args[0].op == "number":
        with suppress(ValueError, OverflowError, Rejected):
            near = round(
                Fraction((math.exp if atom.op == "exp" else math.log)(atom.args[0].data)), 9
            )
            low, high = (number(near + Fraction(side, 10**9)) for side in (-1, 1))
            return rules.compute(make("and", make("lt", low, atom), make("lt", atom, high)))
    return None
