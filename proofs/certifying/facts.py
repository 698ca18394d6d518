"""Polynomials of known sign, each with the lines by which the kernel will find that sign."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from proofs.certifying.linear import as_term, written
from proofs.kernel import rules
from proofs.kernel.comparisons import signed
from proofs.kernel.rules import Theorem
from proofs.kernel.signs import of_product, of_sum
from proofs.language import symbolic as sym
from proofs.language.sorts import BOOL, INT
from proofs.language.symbolic import ANY, EQ, GT, LT
from proofs.language.terms import ZERO, Term, make
from proofs.language.work import METER
from solvers.rational import Poly

Product = tuple[Any, ...]  # a rational, and then facts


@dataclass(frozen=True, eq=False)
class Fact:
    poly: Poly
    signs: int
    given: Term | None = None
    line: tuple[Product, ...] = ()

    @cached_property
    def ancestry(self) -> dict[Fact, None]:
        """Each fact after those that it is made of."""
        parts = (fact for _, *factors in self.line for fact in factors)
        return dict.fromkeys([*(each for fact in parts for each in fact.ancestry), self])

    @cached_property
    def degree(self) -> int:
        return max(int(self.poly.total_degree()), 0)

    def lemma(self) -> Theorem:
        """Of a fact that is zero, and cannot be."""
        given = {fact: fact.given for fact in self.ancestry if fact.given}
        made = [fact for fact in self.ancestry if not fact.given]
        places = {fact: i for i, fact in enumerate([*given, *made])}
        lines = [[[written(c), *map(places.get, rest)] for c, *rest in f.line] for f in made]
        return rules.arithmetic(lines, *given.values())


def sign_of(value: int | fmpq) -> int:
    return GT if value > 0 else LT if value else EQ


class Ring:
    def __init__(self, leaves: Mapping[str, Term]) -> None:
        self.leaves, self.names = leaves, list(leaves)
        self.context = fmpq_mpoly_ctx.get(("x", len(leaves)), "degrevlex")
        self.gens = dict(zip(leaves, self.context.gens(), strict=True))
        self.one = self.context.constant(1)
        self.variables = [Fact(gen, ANY, leaves[name]) for name, gen in self.gens.items()]

    def given(self, comparison: Term) -> Fact:
        value, signs = signed(comparison)
        terms = sym.terms_of(value).items()
        products = (math.prod((self.gens[a] for a in m), start=self.one * c) for m, c in terms)
        return Fact(sum(products, self.one * 0), signs, comparison)

    def comparison(self, poly: Poly, op: str) -> Term:
        """It compares reals, so the kernel reads the polynomial as it is, up to a factor > 0."""
        terms: Any = {
            tuple(sorted(name for name, n in zip(self.names, m, strict=True) for _ in range(n))): c
            for m, c in poly.terms()
        }
        term = as_term(sym.polynomial(terms), self.leaves)
        if term.sort == INT:
            term = make("mul", as_term(fmpq(1, 2), {}), term)
        return make(op, term, ZERO)

    def line(self, products: Iterable[Product]) -> Fact:
        line, poly, signs = tuple(p for p in products if p[0]), self.one * 0, EQ
        for c, *factors in line:
            own, product = sign_of(c), self.one * c
            for fact, power in Counter(factors).items():
                METER.spend(3 + len(product) * len(fact.poly) ** power / 20)
                own, product = of_product(own, fact.signs, power), product * fact.poly**power
            poly, signs = poly + product, of_sum(signs, own)
        return Fact(poly, signs, None, line)

    def monomial(self, powers: Iterable[int]) -> list[Fact]:
        return [x for x, n in zip(self.variables, powers, strict=True) for _ in range(n)]

    def anything(self, poly: Poly) -> Fact:
        """A polynomial, to be squared or to multiply an equation."""
        return self.line((c, *self.monomial(powers)) for powers, c in poly.terms())

    def scaled(self, fact: Fact, factor: int | fmpq) -> Fact:
        return fact if factor == 1 else self.line([(factor, fact)])

    def absurd(self, products: Iterable[Product]) -> Fact | None:
        """A contradiction, if these add up to a constant of a sign that they cannot have."""
        fact = self.line(products)
        constant = fact.poly.leading_coefficient() if fact.poly else 0
        if not fact.poly.is_constant() or fact.signs & sign_of(constant):
            return None
        if fact.signs == GT | LT:
            return self.line([(1, fact, fact)])
        return self.line([*fact.line, (-constant,)])


def comparisons_in(fact: Fact) -> set[Term]:
    return {each.given for each in fact.ancestry if each.given and each.given.sort == BOOL}
