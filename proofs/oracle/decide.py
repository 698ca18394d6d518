"""Decides formulas of real arithmetic that intervals and enumeration leave open."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from flint import fmpq

from proofs.language import intervals
from proofs.language.errors import Unknown
from proofs.language.symbolic import (
    EQ,
    GE,
    GT,
    LE,
    LT,
    NE,
    TRANSCENDENTAL,
    Atom,
    Compare,
    Junction,
    Number,
    Poly,
    Quantified,
    Rewriter,
    Truth,
    characterisation,
    negate,
    operation,
    unknowns_of,
)
from proofs.language.trust import EFFORT
from proofs.oracle import solver

RELATIONS = {LT: "<", LE: "<=", EQ: "=", NE: "distinct", GE: ">=", GT: ">"}

# Whether z3 shows that nothing satisfies a formula, and if not, its guess at a solution.
Solution = tuple[bool, dict[Atom, Number] | None]


class Undecided(Unknown):
    """A doubt that has nothing to do with the size of the formula."""

    def __init__(self, reason: str = "neither intervals nor z3 could decide a comparison") -> None:
        super().__init__(reason)


class Query:
    """A formula in SMT-LIB. Whatever satisfies the formula extends to a model of the query.

    Operations in `opaque` count as plain unknowns, which can only make a model easier to find.
    """

    def __init__(self, formula: Truth, opaque: frozenset[Atom] = frozenset()) -> None:
        self.names: dict[Atom, str] = {}
        self._opaque = opaque
        self._lines: list[str] = []
        self._features: set[str] = set()
        self._depth = 0
        self._lines.append(f"(assert {self._formula(formula, {})})")

    @property
    def script(self) -> str:
        used = sorted(self._features & TRANSCENDENTAL.keys())
        return "\n".join([*(f"(declare-fun f_{kind} (Real) Real)" for kind in used), *self._lines])

    @property
    def engine(self) -> str:
        if not self._features <= {"nonlinear", "quantified"}:
            return "smt"
        if "quantified" in self._features:
            return "nlqsat" if "nonlinear" in self._features else "qsat"
        return "nlsat" if "nonlinear" in self._features else "smt"

    def _formula(self, formula: Truth, bound: dict[Atom, str]) -> str:
        if isinstance(formula, Compare):
            return f"({RELATIONS[formula.signs]} {self._number(formula.poly, bound)} 0.0)"
        if isinstance(formula, Junction):
            parts = " ".join(self._formula(part, bound) for part in formula.parts)
            return f"({'and' if formula.is_and else 'or'} {parts})"
        if isinstance(formula, Quantified):
            self._features.add("quantified")
            inner, declared = dict(bound), []
            for atom in formula.bound:
                self._depth += 1
                declared.append(f"(b{self._depth} {self._sort(atom)})")
                inner[atom] = self._as_real(atom, f"b{self._depth}")
            body = self._formula(formula.body, inner)
            return f"({'forall' if formula.is_all else 'exists'} ({' '.join(declared)}) {body})"
        return "true" if formula else "false"

    def _sort(self, atom: Atom) -> str:
        if atom.kind != "integer":
            return "Real"
        self._features.add("integer")
        return "Int"

    def _as_real(self, atom: Atom, name: str) -> str:
        return f"(to_real {name})" if atom.kind == "integer" else name

    def _number(self, value: Number, bound: dict[Atom, str]) -> str:
        if not isinstance(value, Poly):
            exact = fmpq(value)
            return solver.numeral(exact.p, exact.q)
        products = []
        for monomial in sorted(value.terms):
            if len(monomial) > 1:
                self._features.add("nonlinear")
            factors = [self._number(value.terms[monomial], bound)]
            factors += [self._atom(atom, bound) for atom in monomial]
            products.append(f"(* {' '.join(factors)})" if monomial else factors[0])
        return f"(+ {' '.join(products)})" if len(products) > 1 else products[0]

    def _atom(self, atom: Atom, bound: dict[Atom, str]) -> str:
        if atom in bound:
            return bound[atom]
        if not atom.unknowns.isdisjoint(bound):
            return self._inline(atom, bound)
        if atom not in self.names:
            name = self.names[atom] = f"x{len(self.names)}"
            self._lines.append(f"(declare-const {name} {self._sort(atom)})")
            if atom not in self._opaque:
                self._lines.append(f"(assert {self._formula(characterisation(atom), {})})")
                if atom.kind == "floor" or (atom.kind in TRANSCENDENTAL and atom.unknowns):
                    self._lines.append(f"(assert (= {name} {self._inline(atom, {})}))")
        return self._as_real(atom, self.names[atom])

    def _inline(self, atom: Atom, bound: dict[Atom, str]) -> str:
        if atom.kind == "ite":
            branches = " ".join(self._number(arg, bound) for arg in atom.args[1:])
            return f"(ite {self._formula(atom.args[0], bound)} {branches})"
        if atom.kind in ("radical", "sup"):
            raise Unknown("a root or an extremum depends on a quantified variable")
        first, *others = (self._number(arg, bound) for arg in atom.args)
        if atom.kind == "max":
            for other in others:
                first = f"(let ((l {first}) (r {other})) (ite (>= l r) l r))"
            return first
        self._features.add(atom.kind)
        forms = {"inv": f"(/ 1.0 {first})", "floor": f"(to_real (to_int {first}))"}
        return forms.get(atom.kind, f"(f_{atom.kind} {first})")


def _exact(value: Any) -> Number | None:
    """A number of a z3 model."""
    import z3

    if z3.is_int_value(value) or z3.is_rational_value(value):
        return fmpq(value.as_string())
    if not z3.is_algebraic_value(value):
        return None
    coefficients = [int(c.as_string()) for c in value.poly()]
    index = value.index() - 1
    return (
        operation("root", index, *coefficients)
        if intervals.real_roots(coefficients)[index:]
        else None
    )


def values_in(model: Any) -> dict[str, Number | None]:
    return {d.name(): _exact(model[d]) for d in model.decls() if d.arity() == 0}


def solve(formula: Truth, effort: int = EFFORT) -> Solution:
    query = Query(formula)
    answer, by_name = _solved(query.script, query.engine, effort)
    if answer != "sat":
        return solver.trust(query.script, answer), None
    return False, {a: by_name.get(query.names.get(a, "")) or 0 for a in unknowns_of(formula)}


@lru_cache(maxsize=1 << 10)  # the kernel confirms an instance for the search, and for the verdict
def _solved(script: str, engine: str, effort: int) -> tuple[str, dict[str, Number | None]]:
    answer, found = solver.run(script, engine, effort)
    return answer, values_in(found.model()) if answer == "sat" else {}


def refutes(formula: Truth) -> bool:
    """Whether z3 is trusted that nothing satisfies the formula."""
    query = Query(formula)
    return solver.unsatisfiable(query.script, query.engine, EFFORT)


def decide(formula: Truth, effort: int = EFFORT) -> bool:
    """The truth of a formula with no free unknown. It rests on `unsat`, or on a checked point."""
    return decide_by(partial(solve, effort=effort), formula)


def decide_by(solving: Callable[[Truth], Solution], formula: Truth) -> bool:
    if isinstance(formula, bool):
        return formula
    if isinstance(formula, Quantified) and not formula.is_all:
        return not decide_by(solving, negate(formula))
    body = formula.body if isinstance(formula, Quantified) else formula
    holds, point = solving(negate(body))
    if holds:
        return True
    if point and isinstance(formula, Quantified):
        if not decide_by(solving, Rewriter(point).formula(body)):
            return False
    elif solving(formula)[0]:
        return False
    raise Undecided
