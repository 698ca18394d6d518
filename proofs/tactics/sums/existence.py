"""Proving that something exists."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.language.terms import make
from proofs.tactics.core import automatic
from proofs.tactics.core.goal import Goal, Stuck, Tactic
from proofs.tactics.core.logic import detach, ground_terms, introduce
from proofs.tactics.sums.comparison import compare


def example(value: str, *facts: Any, then: Tactic | None = None) -> Tactic:
    """Prove `any(...)` by naming the element. `then` proves that it has the property."""

    def prove(goal: Goal) -> Theorem:
        if goal.formula.op != "any":
            return (then or compare)(goal)
        element = goal.read(value, goal.formula.args[1].data)
        inside = detach(rules.exhibit(goal.formula, element), goal, automatic.prove)
        return detach(inside, goal, then or compare)

    return Tactic("by example", lambda goal: introduce(goal, prove), facts, then)


def extremum(*facts: Any) -> Tactic:
    """Use that each `max` or `min` of the goal over a range or over subsets is attained."""

    def prove(goal: Goal) -> Theorem:
        attained = []
        for term in ground_terms(goal.formula):
            domain = term.args[0] if term.op in ("max", "min") else term
            if domain is not term and domain.op in ("range", "subsets"):
                first = domain.args[0] if domain.op == "range" else make("minus", *domain.args * 2)
                axiom = rules.axiom(f"{term.op}_finite", *term.args, first)
                with suppress(Stuck):
                    attained.append(rules.conjunct(detach(axiom, goal, automatic.prove), 1))
        return automatic.prove(goal.knowing(*attained))

    return Tactic("a finite extremum is attained", lambda goal: introduce(goal, prove), facts)
