"""Proving a goal by the facts whose conclusion has its very form."""

from __future__ import annotations

from typing import Any

from proofs.kernel.rules import Theorem
from proofs.tactics.core import automatic, instances
from proofs.tactics.core.application import checked
from proofs.tactics.core.goal import Goal, Tactic, tactic
from proofs.tactics.core.logic import introduce


@tactic
def backward(*facts: Any) -> Tactic:
    """As `auto`, but an `any(...)` that is the conclusion of a fact is reduced to its hypotheses.

    It serves `defined`, where each `inf` or `sup` asks that a bound exist.

    >>> from proofs import Lemma
    >>> onto = Lemma(
    ...     "onto", statement="all(any(exp(x) == y for x in reals) for y in reals if y > 0)"
    ... )
    >>> backward(onto).try_on("all(any(exp(x) == 1 + t**2 for x in reals) for t in reals)")
    closed
    """
    return Tactic("by the form of the conclusion", lambda goal: introduce(goal, _solve), facts)


def _solve(goal: Goal) -> Theorem:
    for fact in goal.facts if goal.formula.op == "any" else ():
        values = instances.pattern_of(fact).concluding(goal.formula)
        if values is not None and all(values):
            return checked(goal, instances.at_terms(goal, fact, values, {}))
    return automatic.prove(goal)
