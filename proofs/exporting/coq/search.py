"""Finds a certificate where the saved evidence has none that Coq could check.

Cases remove maxima and choices, denominators are multiplied away, and a square root is a variable
with an equation. Linear programs or a sum of squares then refute each case.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from flint import fmpq

from proofs.exporting.coq import steps, sums
from proofs.exporting.coq.context import Context, Fact
from proofs.exporting.coq.nodes import NotCovered
from proofs.exporting.coq.printing import argument, text
from proofs.exporting.coq.scope import Scope, by_lra
from proofs.exporting.coq.squares import degree_of, sum_of_squares, useful_facts, with_bounds
from proofs.exporting.coq.transport import parts_of
from proofs.finite.multipliers import Contradictions
from proofs.kernel.refutation_facts import atoms_in, mirrored
from proofs.language import intervals
from proofs.language import symbolic as sym
from proofs.language.symbolic import EQ, GT, LT, NE, Atom, Compare, Junction, Number, Poly, Truth

MAX_CASES = 400
_NOT_FOUND = "no certificate was found: neither multipliers nor a sum of squares of low degree"
_QUANTIFIED = "its proof must choose values for an inner quantifier"


def refute_constant(scope: Scope, label: str, fact: Compare) -> None:
    context = Context(scope)
    context.conclude(fact, [label])
    context.finish(Search())


def _live(context: Context, kind: type) -> dict[int, Any]:
    facts = enumerate(context.facts)
    return {i: f.truth for i, f in facts if isinstance(f.truth, kind) and i not in context.spent}


def _depth(atom: Atom) -> int:
    return sum(1 for _ in atoms_in(*atom.args))


def _comparisons(*truths: Any) -> Iterator[Compare]:
    for truth in truths:
        if isinstance(truth, Junction):
            yield from _comparisons(*truth.parts)
        elif isinstance(truth, Compare):
            yield truth


def _is_linear(facts: Sequence[Truth]) -> bool:
    """Whether the facts are piecewise linear."""
    atoms = [atom for atom in atoms_in(*facts) if atom.args]
    args = [arg for atom in atoms for arg in atom.args]
    polys = [c.poly for c in _comparisons(*facts, *args)] + [a for a in args if isinstance(a, Poly)]
    plain = all(len(monomial) < 2 for poly in polys for monomial in poly.terms)
    return plain and all(atom.kind in ("max", "ite") for atom in atoms)


class Search:
    def __init__(self) -> None:
        self._contradictions = Contradictions(one_off=0)
        self._left = MAX_CASES

    def __call__(self, context: Context) -> None:
        self._left -= 1
        if self._left < 0:
            raise NotCovered(f"the search for a certificate passed {MAX_CASES} cases")
        moves = (self._linear, self._disjunction, self._piece, self._operation, self._unequal)
        while not context.closed:
            if not any(move(context) for move in (*moves, self._squares, self._integer)):
                raise NotCovered(_QUANTIFIED if _live(context, sym.Quantified) else _NOT_FOUND)

    def _linear(self, context: Context) -> bool:
        facts = [*_live(context, Compare).values(), *_live(context, Junction).values()]
        for atom in list(atoms_in(*facts)) if _is_linear(facts) else ():
            if atom.args and atom not in context.spent and not context.closed:
                steps.characterise(context, atom)
        convex = {fact: i for i, fact in _live(context, Compare).items() if fact.signs != NE}
        if convex and not context.closed and (found := self._contradictions.among(convex)):
            sums.farkas(context, [(context.facts[convex[f]], c) for f, c in found.items()])
        return context.closed

    def _disjunction(self, context: Context) -> bool:
        """Split the one with the fewest cases that a linear program leaves open."""
        known = [fact for fact in _live(context, Compare).values() if fact.signs != NE]
        junctions: dict[int, Junction] = _live(context, Junction)

        def is_open(part: Truth) -> bool:
            more = [c for c in parts_of(part) if isinstance(c, Compare) and c.signs != NE]
            return not more or not self._contradictions.among([*known, *more])

        def is_known(fact: Truth) -> bool:
            return isinstance(fact, Compare) and not context.branch.signs(fact.poly) & ~fact.signs

        best, fewest = None, 0
        for index, junction in junctions.items():
            if any(all(map(is_known, parts_of(part))) for part in junction.parts):
                context.spent.add(index)
                continue
            count = sum(map(is_open, junction.parts)) if len(junctions) > 1 else 0
            if best is None or count < fewest:
                best, fewest = index, count
            if count < 2:
                break
        if best is not None:
            context.split(best, [self] * len(junctions[best].parts))
        return best is not None

    def _piece(self, context: Context) -> bool:
        """Take cases until a maximum or a choice is one of its arguments."""
        facts = _live(context, Compare)
        pieces = [atom for atom in atoms_in(*facts.values()) if atom.kind in ("max", "ite")]
        if not (pieces := [atom for atom in pieces if atom not in context.spent]):
            return False
        atom = min(pieces, key=_depth)
        if atom.kind == "max":
            case = Compare(atom.args[0] - atom.args[1], sym.GE)
        else:
            case = next(_comparisons(atom.args[0]))
        if not isinstance(context.branch.test(case.poly, case.signs), bool):
            context.exclude(case, self._settle)
        self._settle(context)
        return True

    def _settle(self, context: Context) -> None:
        test = context.test
        for index, fact in _live(context, Compare).items():
            if not context.closed and sym.Rewriter({}, test).number(fact.poly) != fact.poly:
                context.spent.add(index)
                steps.rewrite(context, [index], {}, [], test)
        context.finish(self)

    def _operation(self, context: Context) -> bool:
        """Remove the outermost root or inverse."""
        found = atoms_in(*_live(context, Compare).values())
        if not (atoms := [atom for atom in found if atom.args and atom not in context.spent]):
            return False
        atom = max(atoms, key=_depth)
        base = atom.args[0]
        if atom.kind != "inv":
            steps.characterise(context, atom)
        elif (signs := _signs(context, base)) in (LT, GT):
            _clear(context, atom, signs)
        elif signs == EQ:  # the hypotheses cannot allow this, whatever is said of the inverse
            context.spent.add(atom)
            context.spent.update(
                i for i, fact in _live(context, Compare).items() if atom in fact.poly.atoms
            )
        else:
            context.exclude(Compare(base, EQ if signs & EQ else LT), self)
        return True

    def _unequal(self, context: Context) -> bool:
        for fact in _live(context, Compare).values():
            if fact.signs == NE and context.branch.signs(fact.poly) == NE:
                context.exclude(Compare(fact.poly, LT), self)
                return True
        return False

    def _squares(self, context: Context) -> bool:
        live = list(_live(context, Compare).values())
        if _is_linear(live):
            return False
        facts = useful_facts(context, live)
        summands = sum_of_squares(facts, high_degree=False)
        if not summands and (bounded := with_bounds(context, facts)):
            summands = sum_of_squares(bounded, high_degree=False)
        if not summands and (corner := _corner(context, facts)):
            context.exclude(corner, self)
            return True
        if summands := summands or sum_of_squares(facts, high_degree=True):
            sums.absurd(context, summands)
        return context.closed

    def _integer(self, context: Context) -> bool:
        """As a last resort, tell an integer's values 0 and 1 from the others."""
        for unknown in sorted(sym.unknowns_of(*_live(context, Compare).values())):
            for level in (0, -1, 1) if unknown.kind == "integer" else ():
                x = sym.lift(unknown) - level
                if context.branch.signs(x) & GT and context.branch.signs(x - 1) & LT:
                    steps.integer_gap(context, unknown, level)
                    return True
        return False


def _corner(context: Context, facts: Sequence[Fact]) -> Compare | None:
    """In a plane, which of two edges bounds a variable. Each case then has one edge fewer."""
    unknowns = sorted(sym.unknowns_of(*(fact.truth for fact in facts)))
    linear = [f for f in facts if degree_of(f) == 1 and sums.comparison(f).signs != EQ]
    edges = [sym.terms_of(sums.side(fact)) for fact in linear] if len(unknowns) == 2 else []
    for x, (first, second) in itertools.product(unknowns, itertools.combinations(edges, 2)):
        a, b = fmpq(first.get((x,), 0)), fmpq(second.get((x,), 0))
        if a * b > 0:
            gap = sym.polynomial(first) * abs(b) - sym.polynomial(second) * abs(a)
            if isinstance(gap, Poly) and gap.unknowns and context.branch.signs(gap) & NE == NE:
                return Compare(gap, LT)
    return None


def _signs(context: Context, value: Number) -> int:
    if isinstance(value, Poly) and not value.unknowns and (sign := intervals.sign(value)):
        return GT if sign > 0 else LT
    return context.branch.signs(value)


def _clear(context: Context, inverse: Atom, signs: int) -> None:
    """With y = 1/d, each fact on a + y b becomes one on d a + b."""
    scope, base = context.scope, inverse.args[0]
    nonzero = context.signed(base, signs)
    either = scope.specification(inverse)
    node = scope.formula(Compare(base * sym.lift(inverse) - 1, EQ))
    equation = scope.state(text(node), by_lra([either, nonzero.label]))
    context.spent.add(inverse)
    while not context.closed and (
        found := [i for i, fact in _live(context, Compare).items() if inverse in fact.poly.atoms]
    ):
        context.spent.add(found[0])
        given = context.facts[found[0]]
        fact = sums.comparison(given)
        a = sym.polynomial({m: c for m, c in fact.poly.terms.items() if inverse not in m})
        b = sym.polynomial(
            {_without(m, inverse): c for m, c in fact.poly.terms.items() if inverse in m}
        )
        value, allowed = base * a + b, fact.signs if signs == GT else mirrored(fact.signs)
        grounds = [given.label, steps.same_sign(scope, nonzero, fact.poly)]
        grounds.append(scope.pose(f"multiple {argument(scope.number(b))} {equation}"))
        context.conclude(steps.unsettled(value, allowed), grounds)


def _without(monomial: sym.Monomial, atom: Atom) -> sym.Monomial:
    position = monomial.index(atom)
    return monomial[:position] + monomial[position + 1 :]
