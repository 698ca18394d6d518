"""The facts on one branch of a refutation, and the signs of polynomials that they settle.

Every free unknown of a fact is in `unknowns`. A branch is *possible* if some values of these make
all its facts true. No method here makes a possible branch impossible, given a fact that follows.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from flint import fmpq

from proofs.language import symbolic as sym
from proofs.language.symbolic import ANY, EQ, GT, LT, Atom, Compare, Number, Poly, Truth


def mirrored(signs: int) -> int:
    """The signs of -x, given those of x."""
    return (signs & EQ) | (GT if signs & LT else 0) | (LT if signs & GT else 0)


@lru_cache(maxsize=8192)
def _monic(poly: Poly) -> tuple[Poly, fmpq, bool]:
    """Write the polynomial as c * (form - level), and say whether c > 0."""
    c = fmpq(poly.terms[max(poly.terms)])
    return Poly({m: a / c for m, a in poly.terms.items() if m}), -poly.terms.get((), 0) / c, c > 0


def atoms_in(*values: Any) -> Iterator[Atom]:
    """The atoms of numbers and formulas at every depth, each once, in a fixed order."""
    stack = list(values)
    seen: set[Atom] = set()
    for value in stack:
        if isinstance(value, Compare):
            stack.append(value.poly)
        elif isinstance(value, Poly) and not value.atoms <= seen:
            for atom in sorted(value.atoms - seen):
                seen.add(atom)
                stack += atom.args
                yield atom
        elif isinstance(value, sym.Junction):
            stack += value.parts
        elif isinstance(value, sym.Quantified):
            stack.append(value.body)


class Branch:
    def __init__(self) -> None:
        self.facts: list[Truth] = []
        self.unknowns: dict[str, Atom] = {}
        self.closed = False  # whether the facts are known to contradict each other
        # For each form, pairs (level, signs): the sign of form - level is one of those.
        self._known: dict[Poly, tuple[tuple[fmpq, int], ...]] = {}

    @staticmethod
    def of(formula: Truth) -> Branch:
        branch = Branch()
        branch.unknowns = {atom: atom for atom in sorted(sym.unknowns_of(formula))}
        branch.add(formula)
        return branch

    def assuming(self, fact: Truth) -> Branch:
        other = Branch()
        other.facts, other.unknowns = list(self.facts), dict(self.unknowns)
        other.closed, other._known = self.closed, dict(self._known)
        other.add(fact)
        return other

    def add(self, fact: Truth) -> None:
        """Conjunctions are taken apart, and what is said to exist gets a fresh name."""
        if isinstance(fact, bool):
            self.closed |= not fact
        elif isinstance(fact, sym.Junction) and fact.is_and:
            for part in fact.parts:
                self.add(part)
        elif isinstance(fact, sym.Quantified) and not fact.is_all:
            names = {atom: self.fresh(atom, atom.kind) for atom in fact.bound}
            renamed = {old: sym.lift(new) for old, new in names.items() if old != new}
            self.add(sym.Rewriter(renamed).formula(fact.body) if renamed else fact.body)
        else:
            self.facts.append(fact)
            if isinstance(fact, Compare):
                self.closed |= not self.signs(fact.poly) & fact.signs
                form, level, positive = _monic(fact.poly)
                signs = fact.signs if positive else mirrored(fact.signs)
                self._known[form] = (*self._known.get(form, ()), (level, signs))

    def fresh(self, name: str, kind: str) -> Atom:
        while name in self.unknowns:
            name += "'"
        self.unknowns[name] = sym.unknown(name, kind)
        return self.unknowns[name]

    def signs(self, value: Number) -> int:
        """The signs that are left open by the facts on the same form, up to scale and offset."""
        if not isinstance(value, Poly):
            return GT if value > 0 else LT if value < 0 else EQ
        form, level, positive = _monic(value)
        possible = ANY
        for other, signs in self._known.get(form, ()):
            if other == level:
                possible &= signs
            elif other > level and not signs & LT:  # form >= other > level
                possible &= GT
            elif other < level and not signs & GT:  # form <= other < level
                possible &= LT
        return possible if positive else mirrored(possible)

    def test(self, value: Number, signs: int) -> Truth:
        possible = self.signs(value)
        if possible & signs and possible & ~signs:
            return sym.compare(value, signs)
        return bool(possible & signs)

    def rewritten(self, formula: Truth, values: Mapping[Atom, Number]) -> Truth:
        return sym.Rewriter(values, self.test).formula(formula)

    def atom(self, name: str) -> Atom:
        """An atom is only ever looked up: a name alone must not decide what it means."""
        if name in self.unknowns:
            return self.unknowns[name]
        for atom in atoms_in(*self.facts):
            if atom == name and all(unknown in self.unknowns for unknown in atom.unknowns):
                return atom
        raise ValueError(f"the facts have no atom {name!r}")
