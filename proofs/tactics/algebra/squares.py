"""Polynomial inequalities, by sums of squares."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial, reduce
from typing import Any

from proofs.fields import Field, rational
from proofs.kernel.rules import Theorem
from proofs.language.terms import ONE, ZERO, Term, make
from proofs.tactics.algebra import signs
from proofs.tactics.algebra.conditions import calculation, field_identity, glance, nonzero
from proofs.tactics.algebra.equations import law
from proofs.tactics.algebra.signs import Signed
from proofs.tactics.core.goal import Goal, Stuck, Tactic, tactic
from solvers.squares import Constraint, Refutation, refutation

_FAILED = (
    "no sum of squares of low degree shows it, alone or times the facts: "
    "pass the signs that it rests on, or make a key inequality a step of its own"
)


@tactic
def sum_of_squares(*facts: Any) -> Tactic:
    """A comparison of polynomials or quotients in atoms, from squares and products of the facts.

    >>> sum_of_squares().try_on("all(x + 1/x >= 2 for x in reals if x > 0)")
    closed
    """

    def prove(goal: Goal) -> Theorem:
        return signs.by_refutation(goal, _refute, _FAILED)

    return calculation("a sum of squares", prove, facts)


def _positive_multiple(goal: Goal, factor: Term) -> Signed:
    """The factor or its negative if its sign is plain, and else its square."""
    for candidate in (factor, make("neg", factor)):
        if shown := glance(goal, make("gt", candidate, ZERO)):
            return Signed(shown)
    return Signed(law(goal, "implies(a != 0, a**2 > 0)", nonzero(goal, factor), a=factor))


def _cleared(goal: Goal, field: Field, fact: Signed) -> Signed:
    """The fact, multiplied until it is a polynomial."""
    field_identity(goal, make("eq", fact.term, fact.term))  # Stuck if a denominator may be zero
    while factors := field.factors(field.of(fact.term).bottom):
        fact = signs.times(goal, _positive_multiple(goal, factors[0]), fact)
    return fact


def _selections(
    field: Field, denials: list[Signed], others: list[Signed]
) -> Iterator[list[Signed]]:
    """Ever more of the facts: none, those on the atoms of the goal, and those linked to them."""
    atoms = {fact: field.of(fact.term).variables() for fact in denials + others}
    reached = set[int]().union(*(atoms[fact] for fact in denials))
    yield denials
    yield denials + [fact for fact in others if atoms[fact] <= reached]
    for _ in others:
        reached = reached.union(*(found for found in atoms.values() if found & reached))
    yield denials + [fact for fact in others if atoms[fact] <= reached or not reached]


def _refute(goal: Goal, denials: Sequence[Theorem], others: Sequence[Theorem]) -> Theorem | None:
    known = [signs.signed(goal, fact) for fact in (*denials, *others)]
    field = Field(*(fact.term for fact in known))
    denied, given = [_cleared(goal, field, fact) for fact in known[: len(denials)]], {}
    for fact in known[len(denials) :]:
        with suppress(Stuck):
            cleared = _cleared(goal, field, fact)
            given[repr(field.of(cleared.term).top), cleared.relation] = cleared
    selections = dict.fromkeys(map(tuple, _selections(field, denied, list(given.values()))))
    least = max([2, *(int(field.of(fact.term).top.total_degree()) for fact in denied)])
    for degree, factors in ((least, 1), (least, 3), (least + 1, 2), (least + 2, 2), (least + 4, 2)):
        for facts in filter(None, selections):
            constraints = [Constraint(field.of(fact.term).top, fact.relation) for fact in facts]
            if found := refutation(constraints, degree, factors):
                return signs.absurd(goal, _parts(goal, field, facts, found), field_identity)
    return None


def _parts(goal: Goal, field: Field, facts: Sequence[Signed], found: Refutation) -> list[Signed]:
    parts = [signs.multiple(goal, field.expanded(q), facts[i]) for i, q in found.multiples.items()]
    for weight, root, factors in found.squares:
        lead = root.leading_coefficient()
        base = field.expanded(root / lead)
        signed = [signs.constant(rational(weight * lead**2)), *(facts[i] for i in factors)]
        signed += [signs.square(goal, base)] if base != ONE else []
        parts.append(reduce(partial(signs.times, goal), signed))
    return parts
