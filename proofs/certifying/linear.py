"""The comparisons of a branch as linear constraints, with each monomial an unknown of its own."""

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

from flint import fmpq

from proofs.kernel import rules
from proofs.kernel.comparisons import signed
from proofs.kernel.rules import Theorem
from proofs.language.symbolic import EQ, GT, LT, NE, Monomial, Number, Poly, terms_of, total
from proofs.language.terms import ZERO, Term, make, number
from proofs.language.work import METER
from solvers.simplex import Bound, Simplex

Multipliers = Sequence[tuple[Any, fmpq]]


def written(value: int | fmpq) -> int | str:
    top = int(value.numerator)
    return top if value.denominator == 1 and abs(top) < 2**53 else str(fmpq(value))


def bounds(simplex: Simplex, value: Poly, signs: int, label: Any) -> list[Bound]:
    """The scale of each bound is a multiplier of the polynomial."""
    if signs & NE == NE:
        return []
    side = -1 if signs & LT else 1
    terms = {monomial: side * c for monomial, c in value.terms.items()}
    relation = "==" if signs == EQ else ">=" if signs & EQ else ">"
    constant = terms.pop((), 0)
    found = simplex.bounds(terms, constant, relation, label)
    return [bound._replace(scale=side * bound.scale) for bound in found]


def farkas(multipliers: Sequence[tuple[Term, fmpq]]) -> Theorem:
    """The multiples of these comparisons add up to a constant of the wrong sign."""
    scale = math.lcm(*(int(c.q) for _, c in multipliers))
    left: Any = total(signed(term)[0] * (c * scale) for term, c in multipliers)
    line: list[list[Any]] = [[written(c * scale), i] for i, (_, c) in enumerate(multipliers)]
    line += [[written(-left)]] if left else []
    return rules.arithmetic([line], *(term for term, _ in multipliers))


def is_false(value: Number, signs: int) -> bool:
    return not isinstance(value, Poly) and not signs & (GT if value > 0 else LT if value else EQ)


class Linear:
    """A theory for the propositional search. `comparisons` has the literals that are such."""

    def __init__(self) -> None:
        self.comparisons: dict[int, Term] = {}
        self._simplex = Simplex(METER.spend)
        self._bounds: dict[int, list[Bound]] = {}
        self._possible: set[int] = set()
        self._lot = random.Random(0)

    def conflict(self, trail: Iterable[int]) -> Multipliers | None:
        literals = [literal for literal in trail if literal in self.comparisons]
        if self._possible.issuperset(literals):
            return None
        self._possible = set()
        for literal in literals:
            if literal not in self._bounds:
                value, signs = signed(self.comparisons[literal])
                if is_false(value, signs):
                    return [(literal, fmpq(1))]
                found = bounds(self._simplex, value, signs, literal) if type(value) is Poly else []
                self._bounds[literal] = found
        conflict = self._simplex.conflict(b for literal in literals for b in self._bounds[literal])
        self._possible = set() if conflict else set(literals)
        return conflict

    def scatter(self) -> None:
        self._simplex.scatter(self._lot)

    def tight(self) -> list[Term]:
        return [self.comparisons[literal] for literal in dict.fromkeys(self._simplex.tight())]

    def point(self, monomials: Sequence[Any]) -> dict[Any, fmpq]:
        for monomial in monomials:
            self._simplex.unknown(monomial)
        values = self._simplex.point()
        return {monomial: values[monomial] for monomial in monomials}


def value_at(value: Number, point: Mapping[Monomial, fmpq]) -> fmpq:
    result = fmpq(0)
    for monomial, c in terms_of(value).items():
        known = point.get(monomial)
        result += c * (math.prod(point[atom,] for atom in monomial) if known is None else known)
    return result


def as_term(value: Number, leaves: Mapping[str, Term]) -> Term:
    products = []
    for monomial, c in sorted(terms_of(value).items()):
        scale = [number(Fraction(int(c.numerator), int(c.denominator)))] * (c != 1 or not monomial)
        factors = scale + [leaves[atom] for atom in monomial]
        products.append(reduce(lambda x, y: make("mul", x, y), factors))
    return reduce(lambda x, y: make("add", x, y), products) if products else ZERO
