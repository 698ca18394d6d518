"""Using a fact whose hypotheses are best proved one at a time."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from proofs.kernel.rules import Theorem
from proofs.tactics.core import automatic, instances
from proofs.tactics.core.goal import Goal, Tactic
from proofs.tactics.core.logic import detach, ground_terms


def applying(fact: Any, *facts: Any) -> Tactic:
    """Prove each hypothesis of an instance by itself, then the goal from its conclusion.

    `auto` hands z3 the whole implication, which is too much when it mixes quantifiers and products.
    A variable that `at` does not give is read off the goal, or else is the one of its name.
    """

    def prove(goal: Goal) -> Theorem:
        general = goal.resolve(fact, goal)[-1]
        others = [known for known in goal.facts if known.conclusion != general.conclusion]
        goal = replace(goal, facts=tuple(others))
        return automatic.prove(goal.knowing(checked(goal, _instance(goal, general))))

    return Tactic("an instance, with its hypotheses checked", prove, (*facts, fact))


def checked(goal: Goal, instance: Theorem) -> Theorem:
    """The conclusion of an instance, after a proof of each of its hypotheses."""
    while instance.conclusion.op == "implies" and instance.conclusion != goal.formula:
        instance = detach(instance, goal, automatic.prove)
    return instance


def _instance(goal: Goal, fact: Theorem) -> Theorem:
    known = instances.by_conclusion(goal.facts)
    if fact.conclusion == goal.formula:
        return fact
    if values := instances.pattern_of(goal, fact).concluding(goal.formula):
        fact = instances.at_terms(goal, fact, values, known)
    fact = instances.by_name(goal, fact)
    matches = list(instances.matched(goal, [fact], ground_terms(goal.formula)))
    return matches[0] if len(matches) == 1 else fact
