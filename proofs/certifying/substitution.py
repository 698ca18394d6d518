"""The terms at which a universal fact fails, not only at one point but in a region around it.

This is model-based projection. The comparisons that make the fact false at the point bound each of
its unknowns, and the nearest bounds give a term for it. A linear fact has finitely many such terms.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from flint import fmpq

from proofs.certifying.errors import NotCertified
from proofs.kernel.refutation import is_whole
from proofs.kernel.refutation_facts import atoms_in, mirrored
from proofs.language import symbolic as sym
from proofs.language.errors import Unknown
from proofs.language.symbolic import ANY, EQ, GT, LT, NE, Atom, Compare, Number, Truth
from proofs.language.work import METER
from proofs.oracle import decide

Point = dict[Atom, Number]
_QUERY, _EFFORT = 10_000, 400_000  # the work of a query, and z3's effort on it
_LESSONS = 3  # instances of inner universals, for one fact
_SCALES = [fmpq(sign, size) for size in (1, 2, 4, 16, 256, 65536) for sign in (1, -1)]


def _solve(formula: Truth) -> decide.Solution:
    METER.spend(_QUERY)
    return decide.solve(formula, _EFFORT)


def is_quantified(formula: Truth) -> bool:
    if isinstance(formula, sym.Junction):
        return any(map(is_quantified, formula.parts))
    return isinstance(formula, sym.Quantified)


def holds(formula: Truth, point: Point) -> bool:
    METER.spend(50)
    return decide.decide_by(_solve, sym.Rewriter(point).formula(formula))


def breaking(fact: sym.Quantified, point: Point) -> tuple[list[Number], list[Compare]]:
    """Terms for the unknowns of a fact that is false at the point, and where else they serve."""
    cell = _Cell(point, sorted(fact.unknowns))
    terms, body = cell.opened(fact.bound, sym.negate(fact.body))
    values = [*map(sym.Rewriter(cell.point).number, terms)]
    is_closed = point.keys().isdisjoint(atoms_in(fact))
    if is_closed and not any(isinstance(value, sym.Poly) for value in values):
        return values, []
    cell.add(body)
    while cell.chosen:
        rewriter = cell.eliminate()
        terms = [*map(rewriter.number, terms)]
    return terms, [each for each in dict.fromkeys(cell.literals) if isinstance(each, Compare)]


def _coefficients(value: Number, x: Atom) -> list[Number]:
    """By rising degree. There are none if x lies within an operation."""
    terms = sym.terms_of(value)
    if any(atom.args and x in atom.unknowns for monomial in terms for atom in monomial):
        return []
    return [
        sym.polynomial(
            {tuple(a for a in m if a != x): c for m, c in terms.items() if m.count(x) == degree}
        )
        for degree in range(max(m.count(x) for m in terms) + 1)
    ]


class _Cell:
    """Comparisons and universal formulas that hold at the point, and imply the given formula."""

    def __init__(self, point: Point, free: Sequence[Atom]) -> None:
        self.point, self.free = dict(point), free
        self.literals: list[Truth] = []
        self.chosen: list[Atom] = []  # the unknowns that were said to exist, the innermost last
        self._lessons = _LESSONS

    def opened(self, bound: Sequence[Atom], body: Truth) -> tuple[list[Number], Truth]:
        names = [sym.unknown(f"?{len(self.point) + i}", x.kind) for i, x in enumerate(bound)]
        body = sym.Rewriter(dict(zip(bound, map(sym.lift, names), strict=True))).formula(body)
        _, values = _solve(sym.Rewriter(self.point).formula(body))
        if values is None:
            raise NotCertified("z3 finds no value for an unknown")
        self.point |= {name: values.get(name, 0) for name in names}
        self.chosen += names
        return [*map(sym.lift, names)], body

    def add(self, formula: Truth) -> None:
        if isinstance(formula, Compare):
            self._settled(sym.Rewriter({}, self._test).number(formula.poly), formula.signs)
        elif isinstance(formula, sym.Junction):
            true = (part for part in formula.parts if holds(part, self.point))
            for part in formula.parts if formula.is_and else [next(true, True)]:
                self.add(part)
        elif isinstance(formula, sym.Quantified) and not formula.is_all:
            self.add(self.opened(formula.bound, formula.body)[1])
        else:
            self.literals.append(formula)

    def _test(self, value: Number, signs: int) -> Truth:
        """A maximum or a choice that depends on a chosen unknown becomes its piece at the point."""
        unknowns = sym.unknowns_of(value)
        if unknowns.isdisjoint(self.chosen) or not unknowns <= self.point.keys():
            return sym.compare(value, signs)
        return self._settled(value, signs)

    def _has(self, value: Number, signs: int) -> bool:
        return holds(sym.compare(value, signs), self.point)

    def _settled(self, value: Number, signs: int) -> bool:
        truth = self._has(value, signs)
        if (signs := signs if truth else ANY ^ signs) == NE:
            signs = GT if self._has(value, GT) else LT
        self.literals.append(sym.compare(value, signs))
        return truth

    def eliminate(self) -> sym.Rewriter:
        """Replace the innermost unknown by the first term at which the literals still hold."""
        x = self.chosen[-1]
        tried: set[Number] = set()
        while (term := next((t for t in self._candidates(x) if t not in tried), None)) is not None:
            tried.add(term)
            with suppress(Unknown):
                if self._serves(x, sym.Rewriter(self.point).number(term)):
                    rewriter = sym.Rewriter({x: term})
                    self.literals = [*map(rewriter.formula, self.literals)]
                    self.chosen.pop()
                    return rewriter
        raise NotCertified("no term serves as the instance of a fact")

    def _serves(self, x: Atom, value: Number) -> bool:
        """A universal literal that fails gives an instance, which may bound x in its place."""
        there = self.point | {x: value}
        own = (each for each in self.literals if x in sym.unknowns_of(each))
        for each in sorted(own, key=is_quantified) if value != self.point[x] else ():
            if holds(each, there):
                continue
            if isinstance(each, sym.Quantified) and not is_quantified(each.body) and self._lessons:
                self._lessons -= 1
                values = dict(zip(each.bound, breaking(each, there)[0], strict=True))
                self.add(sym.Rewriter(values).formula(each.body))
            return False
        return True

    def _candidates(self, x: Atom) -> Iterator[Number]:
        own = [each for each in self.literals if x in sym.unknowns_of(each)]
        scaled = (sym.lift(y) * scale for scale in _SCALES for y in self.free)
        for term in (*self._nearest(x, own), 0, 1, -1, *scaled, self.point[x]):
            if x.kind != "integer" or is_whole(term):
                yield term
            else:
                yield from (sym.apply("floor", term) + step for step in (0, 1))

    def _nearest(self, x: Atom, own: Sequence[Truth]) -> Iterator[Number]:
        """The tightest bounds on x, points between and beyond them, and vertices of parabolas."""
        ends: dict[int, Any] = {}  # by the side on which x lies
        for poly, signs in (each for each in own if isinstance(each, Compare)):
            found = _coefficients(poly, x)
            if len(found) not in (2, 3) or self._has(lead := found[-1], EQ):
                continue
            root = -found[-2] * sym.apply("inv", lead) * fmpq(1, len(found) - 1)
            side = (signs if self._has(lead, GT) else mirrored(signs)) & NE
            if len(found) == 3 or not side:
                yield root
            elif side not in ends or self._has(root - ends[side], side):
                ends[side] = root
        yield from ends.values()
        if len(ends) == 2:
            yield (ends[LT] + ends[GT]) * fmpq(1, 2)
        yield from (end + (1 if side == GT else -1) for side, end in ends.items())
