"""Asks for a sum of squares that refutes some comparisons, and tries to keep it short."""

from collections.abc import Sequence
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from proofs.exporting.coq.context import Context, Fact
from proofs.exporting.coq.sums import Summand, comparison, side
from proofs.finite.multipliers import Contradictions
from proofs.language import intervals
from proofs.language import symbolic as sym
from proofs.language.symbolic import EQ, GT, LT, NE, Atom, Compare, Number, Poly
from solvers.squares import Constraint, refutation

_SHORT = 10  # summands
_FEW = 20  # facts, each of which costs one more program to leave out
_RELATIONS: dict[int, Any] = {EQ: "==", LT: ">", GT: ">"}


def useful_facts(context: Context, comparisons: Sequence[Compare]) -> list[Fact]:
    """All that is known of the sign of each, and nothing twice."""
    polys = [c.poly for c in comparisons if context.branch.signs(c.poly) != NE]
    facts = [context.signed(poly, context.branch.signs(poly)) for poly in dict.fromkeys(polys)]
    return _essential(list({side(fact): fact for fact in facts}.values()))


def with_bounds(context: Context, facts: list[Fact]) -> list[Fact]:
    """The facts with rational bounds on their square roots, or nothing if there is none to add."""
    atoms = {atom for fact in facts for atom in comparison(fact).poly.atoms}
    if not sym.unknowns_of(*(fact.truth for fact in facts)):  # as in the proof of such a bound
        return []
    bounds = [bound for root in sorted(atoms) for bound in _bounds(context, root)]
    return _essential(facts + bounds) if bounds else []


def degree_of(fact: Fact) -> int:
    return max(map(len, comparison(fact).poly.terms))


def sum_of_squares(facts: list[Fact], high_degree: bool) -> list[Summand]:
    """Summands that add up to zero though one is positive, or none."""
    least = max([2, *map(degree_of, facts)])
    attempts = [(facts, least, 1), (facts, least, 3)]
    if high_degree:
        attempts = [(facts, least + more, 2) for more in (1, 2, 4)]
        # x > 0 makes x**3 positive as a product of three facts, and in no other way.
        strict = [f for f in facts if comparison(f).signs in (LT, GT) and degree_of(f) == 1]
        attempts += [(facts + 2 * strict, least, 3)] * (0 < len(strict) < 3)
    for attempt in attempts if facts else ():
        if found := _solve(*attempt):
            return _shortened(found, *attempt)
    return []


def _essential(facts: list[Fact]) -> list[Fact]:
    """Without the linear inequalities that the other linear ones imply."""
    linear = [fact for fact in facts if degree_of(fact) == 1]
    kept, programs = list(linear), Contradictions(one_off=0)
    for fact in linear:
        truth, others = comparison(fact), [other for other in kept if other is not fact]
        denial = Compare(truth.poly, sym.ANY ^ truth.signs)
        if truth.signs != EQ and programs.among([*map(comparison, others), denial]):
            kept = others
    return [fact for fact in facts if fact in kept or fact not in linear]


def _bounds(context: Context, root: Atom) -> list[Fact]:
    """Such as 1.41 < sqrt(2) < 1.42, which a certificate would need a higher degree to show."""
    value = sym.lift(root)
    plain = root.kind == "radical" and not isinstance(root.args[0], Poly)
    if not plain or (limits := intervals.bounds(value)) is None:
        return []
    low = fmpq((limits[0] * 100).floor(), 100)
    ends = ((low, GT), (low + fmpq(1, 100), LT))
    return [context.signed(Poly({(root,): 1, (): -end}), sign) for end, sign in ends if end]


def _shortened(
    found: list[Summand], facts: Sequence[Fact], degree: int, factors: int
) -> list[Summand]:
    """An interior point uses every fact that it is given, and its numbers grow with them."""
    for fact in facts if len(facts) <= _FEW else ():
        fewer = [other for other in facts if other is not fact]
        if len(found) > _SHORT and fewer and (shorter := _solve(fewer, degree, factors)):
            found, facts = shorter, fewer
    return found


def _solve(facts: Sequence[Fact], degree: int, factors: int) -> list[Summand]:
    sides = [sym.terms_of(side(fact)) for fact in facts]
    atoms = sorted({atom for terms in sides for monomial in terms for atom in monomial})
    ring = fmpq_mpoly_ctx.get(("x", len(atoms)), "deglex")
    constraints = [
        Constraint(
            ring.from_dict({tuple(map(m.count, atoms)): c for m, c in terms.items()}),
            _RELATIONS.get(comparison(fact).signs, ">="),
        )
        for fact, terms in zip(facts, sides, strict=True)
    ]

    def back(poly: Any) -> Number:
        return sym.polynomial(
            {
                tuple(a for a, n in zip(atoms, powers, strict=True) for _ in range(n)): c
                for powers, c in poly.terms()
            }
        )

    if (found := refutation(constraints, degree, factors)) is None:
        return []
    squares = [
        Summand(weight, back(root), tuple(facts[i] for i in chosen))
        for weight, root, chosen in found.squares
    ]
    return squares + [Summand(fmpq(1), back(q), (facts[i],)) for i, q in found.multiples.items()]
