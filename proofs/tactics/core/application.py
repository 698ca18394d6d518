"""Using a fact whose hypotheses are best proved one at a time."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from proofs.kernel.rules import Theorem
from proofs.tactics.core import automatic
from proofs.tactics.core.goal import Goal, Tactic
from proofs.tactics.core.logic import detach


def applying(fact: Any, *facts: Any) -> Tactic:
    """Prove each hypothesis of an instance by itself, then the goal from its conclusion.

    `auto` hands z3 the whole implication, which is too much when it mixes quantifiers and products.
    """

    def prove(goal: Goal) -> Theorem:
        *others, result = goal.facts
        goal = replace(goal, facts=tuple(others))
        while result.conclusion.op == "implies" and result.conclusion != goal.formula:
            result = detach(result, goal, automatic.prove)
        return automatic.prove(goal.knowing(result))

    return Tactic("an instance, with its hypotheses checked", prove, (*facts, fact))
