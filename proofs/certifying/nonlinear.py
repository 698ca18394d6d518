"""Polynomial comparisons that cannot all hold, as lemmas that the kernel checks.

z3 says which comparisons matter. Variables are then eliminated and signs are split, until a sum of
products or of squares is left to find. Each case gives one lemma, and the cases join by logic.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from flint import fmpq

from proofs.certifying import cores
from proofs.certifying.facts import Fact, Ring, comparisons_in
from proofs.certifying.products import by_products, by_squares, by_sum
from proofs.kernel.comparisons import signed
from proofs.kernel.rules import Theorem
from proofs.language.symbolic import EQ, GE, GT, LE, LT, NE, terms_of
from proofs.language.terms import Term, make
from proofs.language.work import METER
from proofs.oracle.solver import numeral
from solvers.rational import Poly, coefficients

_RELATIONS = {EQ: "=", GT: ">", GE: ">=", NE: "distinct"}
_EFFORT, _GLANCE = 2_000_000, 60_000  # of z3
_FEW, _MANY = 150, 1500  # products in one linear program
_DEPTH = 40


class Finding(NamedTuple):
    lemmas: Sequence[Theorem] = ()
    point: dict[Any, fmpq] | None = None


class _Open(Exception):
    """No way is left to refute a case."""


class _Split(Exception):
    """The sign of a polynomial must be known first."""

    def __init__(self, poly: Poly, strictly: bool = True) -> None:
        self.poly, self.strictly = poly, strictly


def examined(comparisons: Sequence[Term], leaves: Mapping[str, Term]) -> Finding:
    """Lemmas that refute the comparisons, or a point at which they hold, or neither."""
    names = {name for each in comparisons for m in terms_of(signed(each)[0]) for name in m}
    ring = Ring({name: leaf for name, leaf in leaves.items() if name in names})
    facts = [_oriented(ring, ring.given(each)) for each in comparisons]
    facts = [fact for fact in facts if fact.degree]
    answer = _asked(ring, facts, _EFFORT)
    if answer.point is not None:
        values = {(n,): answer.point.get(f"x{i}", fmpq(0)) for i, n in enumerate(ring.names)}
        return Finding(point=values)
    needed = facts if answer.core is None else [facts[i] for i in answer.core]
    try:
        return Finding([each.lemma() for each in _Case(ring, facts, 0).refuted(needed, True)])
    except _Open:
        return Finding()


def _oriented(ring: Ring, fact: Fact) -> Fact:
    return ring.scaled(fact, -1 if fact.signs in (LT, LE) else 1)


def _asked(ring: Ring, facts: Sequence[Fact], effort: int) -> cores.Answer:
    def text(fact: Fact) -> str:
        products = (
            f"(* 1.0 {numeral(c.p, c.q)} {' '.join(f'x{i} ' * n for i, n in enumerate(m) if n)})"
            for m, c in fact.poly.terms()
        )
        return f"({_RELATIONS[fact.signs]} (+ 0.0 {' '.join(products)}) 0.0)"

    declared = [f"(declare-const x{i} Real)" for i in _variables(facts)]
    return cores.asked(declared, [text(fact) for fact in facts], "nlsat", effort)


def _variables(facts: Sequence[Fact]) -> list[int]:
    return sorted({i for fact in facts for i, n in enumerate(fact.poly.degrees()) if n > 0})


def _monic(poly: Poly) -> str:
    return repr(poly / poly.leading_coefficient())


class _Case:
    """`known` has all that holds here. The refutation itself works on as few facts as it can."""

    def __init__(self, ring: Ring, known: Sequence[Fact], depth: int) -> None:
        self.ring, self.known, self.depth = ring, list(known), depth

    def refuted(self, facts: Sequence[Fact], is_core: bool = False) -> list[Fact]:
        ring = self.ring
        for fact in facts:
            if not fact.degree and (absurd := ring.absurd([(1, fact)])):
                return [absurd]
        facts = [_oriented(ring, fact) for fact in facts if fact.degree]
        self.known += [fact for fact in facts if fact not in self.known]
        if absurd := by_sum(ring, [fact for fact in self.known if fact.signs != NE]):
            return [absurd]
        if self.depth > _DEPTH or not facts:
            raise _Open
        if not is_core and len(facts) > 2:
            if (answer := _asked(ring, facts, _GLANCE)).point is not None:
                raise _Open
            facts = facts if answer.core is None else [facts[i] for i in answer.core]
        try:
            return self._stepped(facts)
        except _Split as split:
            return self._by_cases(facts, split.poly, split.strictly)

    def _next(self, facts: Sequence[Fact]) -> list[Fact]:
        return _Case(self.ring, self.known, self.depth + 1).refuted(facts)

    def _by_cases(self, facts: Sequence[Fact], poly: Poly, strictly: bool) -> list[Fact]:
        poly = poly / poly.leading_coefficient()
        cases = [self.ring.comparison(poly, op) for op in ("lt", "gt", "eq")]
        found = []
        for case in cases if strictly else (cases[0], make("not", cases[0])):
            shown = self._next([*facts, self.ring.given(case)])
            if not any(case in comparisons_in(each) for each in shown):
                return shown
            found += shown
        return found

    def _stepped(self, facts: Sequence[Fact]) -> list[Fact]:
        ring = self.ring
        for fact in facts:
            if fact.signs == NE:
                return self._replaced(facts, fact, [self._sign(fact.poly)])
        degree = max(2, *(fact.degree for fact in facts))
        if absurd := by_products(ring, facts, degree, _FEW):
            return [absurd]
        if (fewer := self._solved(facts, plainly=True) or self._factored(facts)) is not None:
            return self._next(fewer)
        if absurd := by_products(ring, facts, degree + 1, _FEW):
            return [absurd]
        fewer = self._solved(facts, plainly=False) or self._paired(facts) or self._squared(facts)
        if fewer is not None:
            return self._next(fewer)
        for more in (0, 1, 2):
            if absurd := by_products(ring, facts, degree + more, _MANY):
                return [absurd]
        for more, factors in ((0, 1), (0, 3), (1, 2), (2, 2), (4, 2)):
            if absurd := by_squares(ring, facts, degree + more, factors):
                return [absurd]
        for i in _variables(facts):
            self._sign(ring.variables[i].poly)
        raise _Open

    def _replaced(self, facts: Sequence[Fact], old: Fact, new: Sequence[Fact]) -> list[Fact]:
        if old.signs == NE and new[0].signs == EQ:
            product = (-1, new[0], self.ring.anything(old.poly))
            return [self.ring.line([(1, old, old), product])]
        return self._next([*(fact for fact in facts if fact is not old), *new])

    def _known(self, poly: Poly) -> list[Fact]:
        """The facts on multiples of a polynomial, as facts on the polynomial itself."""
        METER.spend(len(self.known))
        lead = poly.leading_coefficient()
        return [
            self.ring.scaled(fact, ratio)
            for fact in self.known
            if len(fact.poly) == len(poly)
            and fact.poly * (ratio := lead / fact.poly.leading_coefficient()) == poly
        ]

    def _sign(self, poly: Poly) -> Fact:
        """That a polynomial is positive, negative or zero."""
        if poly.is_constant():
            return self.ring.anything(poly)
        for fact in self._known(poly):
            if fact.signs in (LT, EQ, GT):
                return fact
        lead, factors = poly.factor()
        if len(factors) == 1 and factors[0][1] == 1:
            raise _Split(poly)
        return self.ring.line([(lead, *(f for each, n in factors for f in [self._sign(each)] * n))])

    def _solved(self, facts: Sequence[Fact], plainly: bool) -> list[Fact] | None:
        """The facts without a variable that an equation gives; `plainly` means with no division."""
        options = [
            (int(lead.total_degree()), len(lead), fact.degree, len(fact.poly), n, i, lead)
            for n, fact in enumerate(facts)
            for i, power in enumerate(fact.poly.degrees())
            if fact.signs == EQ and power == 1
            if (lead := coefficients(fact.poly, i)[1]).is_constant() or not plainly
        ]
        if not options:
            return None
        *_, n, i, lead = min(options, key=lambda option: option[:-1])
        ring, equation, others = self.ring, facts[n], [*facts[:n], *facts[n + 1 :]]
        if (scale := self._sign(lead)).signs == EQ:
            return [*others, scale, ring.line([(1, equation), (-1, scale, ring.variables[i])])]
        side, x = 1 if scale.signs == GT else -1, ring.variables[i]

        def reduced(fact: Fact) -> Fact:
            while (power := fact.poly.degrees()[i]) > 0:
                top = ring.anything(coefficients(fact.poly, i)[power] * x.poly ** (power - 1))
                fact = ring.line([(side, scale, fact), (-side, top, equation)])
            return fact

        return [*map(reduced, others), *self._factors_of(scale)]

    def _factors_of(self, product: Fact) -> list[Fact]:
        return [self._sign(factor) for factor, _ in product.poly.factor()[1]]

    def _factored(self, facts: Sequence[Fact]) -> list[Fact] | None:
        """The facts, with one that is a product replaced by the signs of its factors."""
        for fact in facts:
            lead, factors = fact.poly.factor() if fact.degree > 1 else (1, [])
            if sum(n for _, n in factors) > 1:
                factors.sort(key=lambda pair: (pair[0].total_degree(), len(pair[0])))
                signs = [self._sign(factor) for factor, _ in factors]
                powers = (f for f, (_, n) in zip(signs, factors, strict=True) for _ in range(n))
                product = self.ring.line([(lead, *powers)])
                if not product.signs & fact.signs:
                    return [self.ring.line([(1, fact), (-1, product)])]
                return [*(other for other in facts if other is not fact), *signs]
        return None

    def _paired(self, facts: Sequence[Fact]) -> list[Fact] | None:
        """Fourier and Motzkin's step, on a variable in which all the facts are linear."""
        options = []
        for i in _variables(facts):
            having = [fact for fact in facts if fact.poly.degrees()[i] > 0]
            if all(fact.poly.degrees()[i] == 1 and fact.signs != EQ for fact in having):
                leads = [coefficients(fact.poly, i)[1] for fact in having]
                cost = sum(int(lead.total_degree()) for lead in leads) + len(having) ** 2 / 8
                options.append((cost, i, having, leads))
        if not options:
            return None
        _, i, having, leads = min(options, key=lambda option: option[:2])
        ring, signs = self.ring, [self._sign(lead) for lead in leads]
        pairs = list(zip(having, signs, strict=True))
        found = [fact for fact in facts if fact not in having]
        for fact, lead in pairs:
            found += [lead] if lead.signs == EQ else self._factors_of(lead)
            if lead.signs == EQ:
                found.append(ring.line([(1, fact), (-1, lead, ring.variables[i])]))
            for other, opposite in pairs if lead.signs == GT else ():
                if opposite.signs == LT:
                    found.append(ring.line([(-1, opposite, fact), (1, lead, other)]))
        return list(dict.fromkeys(found))

    def _squared(self, facts: Sequence[Fact]) -> list[Fact] | None:
        """Complete the square in a variable that only one fact has, if that bounds it."""
        for i in _variables(facts):
            fact, *others = (fact for fact in facts if fact.poly.degrees()[i] > 0)
            if others or fact.poly.degrees()[i] != 2 or fact.signs == EQ:
                continue
            _, b, a = coefficients(fact.poly, i)
            if a.is_constant() and a.leading_coefficient() < 0:
                root = self.ring.anything(2 * a * self.ring.variables[i].poly + b)
                rest = self.ring.line([(-4 * a.leading_coefficient(), fact), (1, root, root)])
                return [*(other for other in facts if other is not fact), rest]
        return None
