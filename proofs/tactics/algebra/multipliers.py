"""Linear arithmetic, with the multipliers written into the proof."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from flint import fmpq

from proofs.fields import Polynomials, rational
from proofs.kernel.rules import Theorem
from proofs.tactics.algebra import signs
from proofs.tactics.algebra.conditions import calculation
from proofs.tactics.algebra.equations import polynomial_identity
from proofs.tactics.core.goal import Goal, Tactic, tactic
from solvers.linear import Constraint, contradiction

_FAILED = (
    "it is no linear combination of the facts, with each product as an unknown: "
    "pass the fact that it rests on, or let sum_of_squares() multiply the facts"
)


@tactic
def linear(*facts: Any) -> Tactic:
    """A comparison that is a combination of the facts. Products and sums count as unknowns.

    >>> linear().try_on("all(abs(x + y) <= abs(x) + abs(y) for x in reals for y in reals)")
    closed
    """

    def prove(goal: Goal) -> Theorem:
        return signs.by_refutation(goal, _refute, _FAILED)

    return calculation("a linear combination", prove, facts)


def _refute(goal: Goal, denials: Sequence[Theorem], others: Sequence[Theorem]) -> Theorem | None:
    known = [signs.signed(goal, fact) for fact in (*denials, *others)]
    ring, constraints = Polynomials(*(fact.term for fact in known)), []
    for fact in known:
        terms = dict(ring.of(fact.term).top.terms())
        constant = terms.pop((0,) * ring.ring.nvars(), fmpq(0))
        constraints.append(Constraint(terms, constant, fact.relation))
    weights = contradiction(constraints, sweep=True)
    if weights is None:
        return None
    parts = [
        signs.multiple(goal, rational(weight), known[i])
        if known[i].relation == "=="
        else signs.times(goal, signs.constant(rational(weight)), known[i])
        for i, weight in weights.items()
    ]
    slack = -sum((weight * constraints[i].constant for i, weight in weights.items()), fmpq(0))
    return signs.absurd(goal, [*parts, signs.constant(rational(slack))], polynomial_identity)
