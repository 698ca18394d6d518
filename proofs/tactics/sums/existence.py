"""Proving that something exists."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.language.terms import Term
from proofs.tactics.core import automatic, elements
from proofs.tactics.core.goal import Goal, Stuck, Tactic, tactic
from proofs.tactics.core.logic import detach, ground_terms, introduce, with_witness
from proofs.tactics.sums.comparison import compare


@tactic
def example(value: str, *facts: Any, then: Tactic | None = None) -> Tactic:
    """Prove `any(...)` by naming the element. `then` proves that it has the property.

    >>> example("(a + b) / 2").try_on(
    ...     "all(any(a < x < b for x in reals) for a in reals for b in reals if a < b)"
    ... )
    closed
    """

    def prove(goal: Goal) -> Theorem:
        if goal.formula.op != "any":
            return (then or compare)(goal)
        element = goal.read(value, goal.formula.args[1].data)
        try:
            inside = detach(rules.exhibit(goal.formula, element), goal, automatic.prove)
        except Stuck as reason:
            raise Stuck(
                reason.goal, f"{value} is not shown to be in the domain: {reason}"
            ) from None
        return detach(inside, goal, then or compare)

    return Tactic("by example", lambda goal: introduce(goal, prove), facts, then)


@tactic
def extremum(*facts: Any) -> Tactic:
    """Use that each `max` or `min` over a finite set, in the goal or the facts, is attained.

    >>> extremum().try_on(
    ...     "all(max(i for i in range(n) if i**2 < n)**2 < n for n in naturals if n >= 1)"
    ... )
    closed
    """

    def prove(goal: Goal) -> Theorem:
        terms = ground_terms(goal.formula, *(fact.conclusion for fact in goal.facts))
        extrema = [t for t in terms if t.op in ("max", "min") and t.args[0].sort.kind == "set"]
        # The inner ones go first: where one is attained may be an element for the next.
        return _attaining(goal, sorted(extrema, key=lambda term: len(ground_terms(term))))

    return Tactic("a finite extremum is attained", lambda goal: introduce(goal, prove), facts)


def _attaining(goal: Goal, extrema: Sequence[Term]) -> Theorem:
    if not extrema:
        return automatic.prove(goal)
    first, domain = extrema[0], extrema[0].args[0]

    def new() -> Term:
        return goal.fresh(first.args[1].hint, first.args[1].data)

    def using(inner: Goal, inside: Theorem) -> Theorem:
        somewhere = elements.attained(first, inside)
        if somewhere.conclusion == goal.formula:
            return somewhere
        return with_witness(inner, somewhere, new(), lambda rest: _attaining(rest, extrema[1:]))

    if inside := next(elements.members(goal, domain), None):
        return using(goal, inside)
    if some := elements.inhabited(goal, domain):
        return with_witness(goal, some, new(), lambda inner: using(inner, inner.facts[-2]))
    try:
        return _attaining(goal, extrema[1:])
    except Stuck:
        reason = f"{domain} is not shown to have an element: pass a step that names one"
        raise Stuck(goal, reason) from None
