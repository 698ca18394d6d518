"""Refutes a formula about polynomials in the steps of a finite check, with z3 as a guide only.

On each branch z3 gets the facts without their quantified parts. If these contradict each other,
the ones that matter are split until sums and products close each case. If not, z3's point shows
what is missing: that an integer is no fraction, or an instance of a universal fact.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from flint import fmpq

from proofs.certifying import cores, linear, nonlinear
from proofs.certifying.draft import MAX_BRANCHES, Draft, Step, fraction, written
from proofs.certifying.errors import NotCertified
from proofs.certifying.substitution import Point, breaking, holds, is_quantified
from proofs.kernel.algebra import fingerprint
from proofs.kernel.comparisons import SIGNS, signed
from proofs.kernel.errors import Rejected
from proofs.kernel.refutation import is_whole, remainder
from proofs.kernel.refutation_facts import Branch, atoms_in
from proofs.language import symbolic as sym
from proofs.language.errors import Unknown
from proofs.language.sorts import REAL
from proofs.language.symbolic import ANY, GT, LT, NE, Atom, Compare, Junction, Number, Truth
from proofs.language.terms import ZERO, Term, make, variable
from proofs.language.work import METER, Exhausted
from proofs.oracle.decide import RELATIONS
from proofs.oracle.solver import numeral
from solvers.simplex import Bound, Simplex

WORK = 6_000_000  # for one formula
_BRANCH, _EFFORT = 300, 400_000  # the work of a branch; z3's effort on one
_OPERATORS = {signs: op for op, signs in SIGNS.items()}
Lemma = tuple[list[tuple[Number, int]], Any]  # signs that cannot all hold, and the lines to show it


def refutation(formula: Truth) -> list[Step] | None:
    """The steps for `Branch.of(formula)`, or None if none are found within a budget of its own."""
    # Claims share formulas. With a z3 context to itself, a search neither sways nor is swayed.
    cores.forget()
    steps = _searched(formula)
    cores.forget()
    return steps


@lru_cache(maxsize=1 << 10)
def _searched(formula: Truth) -> list[Step] | None:
    outer = METER.spent, METER.limit
    METER.spent, METER.limit = 0, WORK
    try:
        with suppress(Exhausted, NotCertified, Rejected, Unknown, ValueError, RecursionError):
            return Draft(Branch.of(formula), set(), iter(range(MAX_BRANCHES))).finish(_Tableau())
        return None
    finally:
        METER.spent, METER.limit = outer


def close_apart(draft: Draft, indices: Sequence[int], changes: Sequence[Any] = ()) -> bool:
    """Close a draft by these facts alone. z3's word stands only if no certificate is found."""
    arguments = [list(indices), list(changes)]
    steps = refutation(remainder(draft.branch.assuming(True), *arguments))
    if steps is None:
        return draft.apply(["z3", *arguments])
    draft.record(["apart", *arguments, steps], False)
    return True


def _comparisons(formula: Truth) -> Iterator[Compare]:
    """Those outside the quantified parts."""
    if isinstance(formula, Compare):
        yield formula
    for part in formula.parts if isinstance(formula, Junction) else ():
        yield from _comparisons(part)


def _characterise(draft: Draft) -> None:
    for index, fact in enumerate(draft.branch.facts):  # the list grows meanwhile
        for each in () if index in draft.spent else _comparisons(fact):
            for atom in sorted(each.poly.atoms):
                if atom.args and atom not in draft.spent:
                    draft.record(["characterise", str(atom)], sym.characterisation(atom), [atom])


def _introduce(draft: Draft, value: Any) -> None:
    """Make the reciprocals and floors in a value atoms that a step can name."""
    for atom in atoms_in(value):
        if atom.kind in ("inv", "floor") and atom not in atoms_in(*draft.branch.facts):
            _introduce(draft, atom.args[0])
            draft.apply(["introduce", atom.kind, written(atom.args[0])], [atom])


def _asked(facts: Mapping[int, Truth]) -> tuple[list[int] | None, dict[Atom, fmpq] | None]:
    """Which facts contradict each other, or else a point. Quantified parts count as true."""
    polys = [each.poly for fact in facts.values() for each in _comparisons(fact)]
    names = {a: f"x{i}" for i, a in enumerate(sorted({a for poly in polys for a in poly.atoms}))}

    def text(formula: Truth) -> str:
        if isinstance(formula, Junction):
            return f"({'and' if formula.is_and else 'or'} {' '.join(map(text, formula.parts))})"
        if not isinstance(formula, Compare):
            return "true"
        products = (
            f"(* 1.0 {numeral(c.numerator, c.denominator)} {' '.join(names[a] for a in m)})"
            for m, c in sorted(formula.poly.terms.items())
        )
        return f"({RELATIONS[formula.signs]} (+ 0.0 {' '.join(products)}) 0.0)"

    declared = [f"(declare-const {name} Real)" for name in names.values()]
    ask = partial(cores.asked, declared, [*map(text, facts.values())], effort=_EFFORT)
    is_linear = all(len(m) < 2 for poly in polys for m in poly.terms)
    if not is_linear or (answer := ask("smt")).core is None:
        answer = ask("nlsat")
    if answer.core is not None:
        return [list(facts)[position] for position in answer.core], None
    if answer.point is None:
        return None, None
    return None, {atom: answer.point.get(name, fmpq(0)) for atom, name in names.items()}


class _Tableau:
    def __init__(self) -> None:
        self._simplex = Simplex(METER.spend)
        self._bounds: dict[Compare, list[Bound]] = {}

    def __call__(self, draft: Draft) -> None:
        METER.spend(_BRANCH)
        _characterise(draft)
        if draft.closed or self._by_sum(draft):
            return
        core, point = _asked(draft.plain_facts())
        if core is not None:
            draft.spent.update(set(range(len(draft.branch.facts))) - set(core))
            self._by_cases(draft)
        elif point is not None and not self._rounded(draft, point):
            self._instantiate(draft, point)

    def _by_sum(self, draft: Draft) -> bool:
        indices = {fact: i for i, fact in enumerate(draft.branch.facts) if type(fact) is Compare}
        for fact in indices:
            if fact not in self._bounds:
                self._bounds[fact] = linear.bounds(self._simplex, *fact, fact)
        if found := self._simplex.conflict(b for fact in indices for b in self._bounds[fact]):
            draft.record(["farkas", [[indices[fact], fraction(c)] for fact, c in found]], False)
        return bool(found)

    def _by_cases(self, draft: Draft) -> None:
        """The facts that are not spent contradict each other."""

        def left_open(index: int) -> int:
            return sum(draft.branch.rewritten(p, {}) is not False for p in draft.parts(index))

        comparisons = draft.facts(Compare)
        unequal = [i for i, fact in comparisons.items() if draft.branch.signs(fact.poly) == NE]
        if junctions := draft.facts(Junction):
            draft.split(min(junctions, key=left_open), self)
        elif unequal:
            for side in (LT, GT):
                draft.exclude(comparisons[unequal[0]].poly, side, self)
        else:
            known = [Compare(f.poly, draft.branch.signs(f.poly)) for f in comparisons.values()]
            _by_lemmas(_lemmas(known), draft)

    def _rounded(self, draft: Draft, point: Mapping[Atom, fmpq]) -> bool:
        """Split between two integers, at a form of integers that the point puts there."""
        forms: list[Number] = []
        for fact in draft.facts(Compare).values():
            terms = {m: fmpq(c) for m, c in fact.poly.terms.items() if m}
            top, bottom = zip(*((int(c.p), int(c.q)) for c in terms.values()), strict=True)
            forms.append(sym.polynomial(terms) * fmpq(math.lcm(*bottom), math.gcd(*top)))
        for form in filter(is_whole, [*forms, *map(sym.lift, point)]):
            value = linear.value_at(form, {(atom,): x for atom, x in point.items()})
            if value.q != 1 and draft.apply(["whole", written(form - int(value.floor()))]):
                draft.finish(self)
                return True
        return False

    def _instantiate(self, draft: Draft, values: Mapping[Atom, fmpq]) -> None:
        point: Point = dict.fromkeys(draft.branch.unknowns.values(), 0)
        point |= {atom: x for atom, x in values.items() if not atom.args or atom.kind == "sup"}
        facts = {i: draft.branch.facts[i] for i in reversed(draft.facts(object))}
        false = (i for i, fact in facts.items() if is_quantified(fact) and not holds(fact, point))
        if (index := next(false, None)) is None:
            return
        if not isinstance(universal := facts[index], sym.Quantified):
            return draft.split(index, self)
        terms, conditions = breaking(universal, point)
        for each in (*terms, *conditions):
            _introduce(draft, each)
        step = ["instantiate", index, [*map(written, terms)]]
        if (instance := draft.derive(step)) is None:
            return
        # The instance is sure to fail only under the conditions. Elsewhere another may be needed.
        trial = draft.assuming(instance)
        _characterise(trial)
        if conditions and not trial.closed and _asked(trial.plain_facts())[0] is None:
            for poly, signs in conditions:
                if draft.branch.test(poly, signs) is not True:
                    draft.exclude(poly, ANY ^ signs, self)
        draft.apply(step)
        draft.finish(self)


def _lemmas(comparisons: Sequence[Compare]) -> list[Lemma]:
    """The search for products works on terms, so each atom becomes a variable and back."""
    atoms = sorted({atom for each in comparisons for atom in each.poly.atoms})
    variables: dict[Any, Term] = {atom: variable(f"x{i}", REAL) for i, atom in enumerate(atoms)}
    terms = [
        make(_OPERATORS[signs], linear.as_term(poly, variables), ZERO)
        for poly, signs in comparisons
    ]
    back = sym.Rewriter({sym.unknown(fingerprint(x)): sym.lift(a) for a, x in variables.items()})
    found = nonlinear.examined(terms, {fingerprint(x): x for x in variables.values()})
    return [
        ([(back.number(value), signs) for value, signs in map(signed, given)], lines)
        for lines, *given in (lemma.inputs for lemma in found.lemmas)
    ]


def _by_lemmas(lemmas: Sequence[Lemma], draft: Draft) -> None:
    """Between them the lemmas cover every case. Each leaves the others those that it misses."""
    METER.spend(_BRANCH)

    def truths(lemma: Lemma) -> list[Truth]:
        return [signs == ANY or draft.branch.test(value, signs) for value, signs in lemma[0]]

    possible = [lemma for lemma in lemmas if not any(each is False for each in truths(lemma))]
    if not possible:
        return
    given, lines = min(possible, key=lambda lemma: sum(x is not True for x in truths(lemma)))
    for value, signs in given:
        if signs != ANY and draft.branch.test(value, signs) is not True:
            draft.exclude(value, ANY ^ signs, partial(_by_lemmas, possible))
    indices: dict[object, int] = {fact: i for i, fact in enumerate(draft.branch.facts)}
    draft.apply(["products", [indices.get(x, written(x[0])) for x in given], lines])
