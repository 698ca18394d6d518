"""Nonlinear facts that see a piecewise-linear set through only one or two linear forms.

The set is projected on those forms by linear programs. Each edge of the shadow that matters is
certified by multipliers, which leaves a problem in one or two unknowns.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from flint import fmpq, fmpq_mat

from proofs.certifying.draft import Draft, written
from proofs.certifying.tableau import close_apart
from proofs.finite.consequences import is_linear, is_piecewise_linear
from proofs.finite.multipliers import (
    Contradictions,
    combination,
    constraint,
    convex,
    farkas_step,
)
from proofs.kernel.refutation import remainder
from proofs.kernel.refutation_facts import atoms_in
from proofs.language import symbolic as sym
from proofs.language.symbolic import GT, LE, Atom, Compare, Number, Poly, Truth
from proofs.language.trust import EFFORT
from proofs.oracle import solver
from proofs.oracle.decide import Query
from solvers.linear import Optimum, Sweep

Point = tuple[fmpq, ...]
Edges = dict[Point, fmpq]  # direction . y <= bound
Plans = dict[object, list[Point]]  # the directions that served a branch of the same shape

MAX_PROGRAMS = 4096  # for one direction
MAX_EDGES = 200  # in one quadrant


def refutes(formula: Truth) -> bool:
    """Whether z3 finds no solution, so that a certificate is worth seeking."""
    query = Query(formula)
    return solver.answer(query.script, query.engine, EFFORT) == "unsat"


def raised_maxima(value: Number) -> Iterator[Atom]:
    """The maxima that would let a value grow without end if they were only upper bounds."""
    for monomial, c in sorted(sym.terms_of(value).items()):
        if len(monomial) == 1 and monomial[0].kind == "max":
            if c > 0:
                yield monomial[0]
            for arg in monomial[0].args:
                if any(atom.args for atom in getattr(arg, "atoms", ())):
                    yield from raised_maxima(arg if c > 0 else -arg)


def _polynomials(value: Any, linear: dict[Atom, bool]) -> Iterator[Poly]:
    """The polynomials of a number or a formula, down to its piecewise-linear atoms."""
    if isinstance(value, Poly):
        yield value
        inner = [arg for atom in sorted(value.atoms) if not linear[atom] for arg in atom.args]
    else:
        inner = [value.poly] if isinstance(value, Compare) else getattr(value, "parts", [])
    for part in inner:
        yield from _polynomials(part, linear)


def linear_forms(facts: Sequence[Truth]) -> dict[Atom, Number]:
    """The fewest forms through which the facts depend on linear atoms, each under its pivot.

    They span the coefficients of the gradients. Maxima are preferred as pivots.
    """
    linear = {atom: is_piecewise_linear(atom) for atom in atoms_in(*facts)}
    rows: dict[object, dict[Atom, sym.Rational]] = {}
    for poly in (poly for fact in facts for poly in _polynomials(fact, linear)):
        for monomial, c in poly.terms.items():
            for i, atom in enumerate(monomial):
                if linear[atom]:
                    row = rows.setdefault((poly, monomial[:i] + monomial[i + 1 :]), {})
                    row[atom] = row.get(atom, 0) + c
    atoms = sorted({a: None for row in rows.values() for a in row}, key=lambda a: not a.args)
    if not atoms:
        return {}
    echelon, rank = fmpq_mat([[row.get(a, 0) for a in atoms] for row in rows.values()]).rref()
    forms: list[dict[sym.Monomial, fmpq]] = [
        {(a,): c for a, c in zip(atoms, row, strict=True) if c} for row in echelon.tolist()[:rank]
    ]
    return {next(iter(terms))[0]: Poly(terms) for terms in forms}


def _dot(direction: Point, values: Sequence[Any]) -> Any:
    return sym.total(value * c for c, value in zip(direction, values, strict=True))


def _nearby(value: float) -> fmpq:
    return fmpq(*Fraction(value).limit_denominator(10**6).as_integer_ratio())


class Shadow:
    """The image under some linear forms of the set that the linear facts describe."""

    def __init__(self, draft: Draft, forms: Sequence[Number]) -> None:
        self._draft, self._forms = draft, forms
        self._indices = {f: i for f, i in convex(draft).items() if is_linear(f.poly)}
        self._facts = list(self._indices)
        self._options: dict[int, range] = {}  # for each maximum, the constraints of its cases
        for index in draft.maxima.values():
            if index not in draft.spent:
                start = len(self._facts)
                self._facts += [p for p in draft.parts(index) if isinstance(p, Compare)]
                self._options[index] = range(start, len(self._facts))
        optional = range(len(self._indices), len(self._facts))
        self._sweep = Sweep([*map(constraint, self._facts)], optional)

    def _splits(self, direction: Point) -> list[int]:
        raised = dict.fromkeys(raised_maxima(_dot(direction, self._forms)))
        return [i for atom in raised if (i := self._draft.maxima.get(atom, -1)) in self._options]

    def _cost(self, direction: Point) -> int:
        return math.prod(len(self._options[index]) for index in self._splits(direction))

    def _optima(self, direction: Point) -> dict[tuple[int, ...], Optimum]:
        """The optimum in each case of the maxima. Nothing if one of them is unbounded."""
        if self._cost(direction) > MAX_PROGRAMS:
            return {}
        objective = sym.terms_of(_dot(direction, self._forms))
        optima = {}
        for case in itertools.product(*(self._options[i] for i in self._splits(direction))):
            optima[case] = self._sweep.maximise(objective, case)
            if optima[case].value == math.inf:
                return {}
        return optima

    def _vertex(self, direction: Point) -> Point | None:
        best = max(self._optima(direction).values(), key=lambda o: o.value, default=None)
        if best is None or not best.point:
            return None
        return tuple(
            _nearby(sum(float(c) * best.point.get(m, 0) for m, c in sym.terms_of(form).items()))
            for form in self._forms
        )

    def quadrants(self) -> Iterator[Edges]:
        """Estimates of the edges whose normals lie in each quadrant, the cheapest first."""
        size = len(self._forms)
        corners = itertools.product((fmpq(1), fmpq(-1)), repeat=size)
        for corner in sorted(corners, key=self._cost):
            axes = [tuple(corner[i] * (i == j) for j in range(size)) for i in range(size)]
            ends = {axis: vertex for axis in axes if (vertex := self._vertex(axis))}
            edges = {axis: _dot(axis, vertex) for axis, vertex in ends.items()}
            chords = [tuple(ends.values())] if len(ends) == 2 else []
            for first, second in itertools.islice(chords, MAX_EDGES):  # the list grows meanwhile
                width, height = (abs(a - b) for a, b in zip(first, second, strict=True))
                if width and height:
                    normal = (corner[0], corner[1] * width / height)
                    if vertex := self._vertex(normal):
                        if _dot(normal, vertex) > _dot(normal, first) + fmpq(1, 10**9):
                            chords += [(first, vertex), (vertex, second)]
                        else:
                            edges[normal] = _dot(normal, first)
            yield edges

    def certified(self, direction: Point) -> tuple[fmpq, dict[tuple[int, ...], Any]] | None:
        """The exact bound in a direction, and the multipliers of each case that is not empty."""
        objective = sym.terms_of(_dot(direction, self._forms))
        optima = {c: o for c, o in self._optima(direction).items() if o.value > -math.inf}
        exact = {case: self._sweep.bound(objective, optimum) for case, optimum in optima.items()}
        bounds = [found[0] for found in exact.values() if found]
        if not bounds or len(bounds) < len(exact):
            return None
        return max(bounds), {case: found[1] for case, found in exact.items() if found}

    def record(self, direction: Point, bound: fmpq, cases: dict[tuple[int, ...], Any]) -> None:
        """Add the fact that the edge holds."""
        splits, start = self._splits(direction), len(self._draft.branch.facts)

        def refute(case: tuple[int, ...], draft: Draft) -> None:
            if len(case) < len(splits):
                index = splits[len(case)]
                options = {self._facts[j]: j for j in self._options[index]}
                draft.split(index, lambda d: refute((*case, options[_last(d)]), d))
            elif case in cases:
                added = {self._facts[j]: start + 1 + depth for depth, j in enumerate(case)}
                step = farkas_step(combination(self._facts, cases[case]), self._indices | added)
                draft.record([step[0], [[start, 1], *step[1]]], False)
            else:
                Contradictions(one_off=0).close(draft)

        self._draft.exclude(_dot(direction, self._forms) - bound, GT, partial(refute, ()))


def _last(draft: Draft) -> Compare:
    fact = draft.branch.facts[-1]
    assert isinstance(fact, Compare)
    return fact


def _within(formula: Truth, names: Sequence[Number], edges: Edges) -> Truth:
    return sym.both(formula, *(sym.compare(_dot(d, names) - b, LE) for d, b in edges.items()))


def _plan(shadow: Shadow, formula: Truth, names: Sequence[Atom]) -> list[Point] | None:
    """Directions whose edges leave the formula no solution. Each cuts off one that z3 found."""
    import z3

    quadrants = shadow.quadrants()
    edges: Edges = {}
    chosen: Edges = {}
    while True:
        query = Query(_within(formula, [*map(sym.lift, names)], chosen))
        answer, found = solver.run(query.script, query.engine, EFFORT)
        if answer != "sat":
            return list(chosen) if answer == "unsat" else None
        model, point = found.model(), []
        for name in names:
            value = model.eval(z3.Real(query.names.get(name, name), found.ctx), True)
            point.append(
                fmpq((value.approx(30) if z3.is_algebraic_value(value) else value).as_string())
            )
        while True:
            excess = {d: (_dot(d, point) - b) / sum(map(abs, d)) for d, b in edges.items()}
            if any(amount > 0 for amount in excess.values()):
                break
            if (more := next(quadrants, None)) is None:
                return None
            edges |= {d: bound for d, bound in more.items() if d not in chosen}
        deepest = max(excess, key=excess.__getitem__)
        chosen[deepest] = edges.pop(deepest)


def close_by_projection(draft: Draft, nonlinear: list[int], plans: Plans) -> bool:
    forms = linear_forms([draft.branch.facts[index] for index in nonlinear])
    if len(forms) > 2 or not any(is_linear(fact.poly) for fact in convex(draft)):
        return False
    changes = [[str(atom), written(form)] for atom, form in forms.items()]
    scratch = draft.branch.assuming(True)
    formula = remainder(scratch, nonlinear, changes)
    names = list(scratch.unknowns.values())[len(draft.branch.unknowns) :]
    shadow = Shadow(draft, list(forms.values()))
    # Branches that differ by a permutation of the unknowns have the same shape.
    shape = formula, tuple(tuple(sorted(sym.terms_of(f).values())) for f in forms.values())
    for fresh in (False, True) if shape in plans else (True,):
        plan = _plan(shadow, formula, names) if fresh else plans[shape]
        edges = {d: found for d in plan or () if (found := shadow.certified(d))}
        bounds = {direction: found[0] for direction, found in edges.items()}
        if plan is not None and refutes(_within(formula, [*map(sym.lift, names)], bounds)):
            plans[shape], start = plan, len(draft.branch.facts)
            for direction, (bound, cases) in edges.items():
                shadow.record(direction, bound, cases)
            indices = [*nonlinear, *range(start, len(draft.branch.facts))]
            return close_apart(draft, indices, changes)
    return False
