"""Proving a goal by the facts whose conclusion has its very form."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.language.terms import Term, fresh, instantiate
from proofs.tactics.core import automatic
from proofs.tactics.core.goal import Goal, Tactic
from proofs.tactics.core.logic import detach, introduce


def backward(*facts: Any) -> Tactic:
    """As `auto`, but an `any(...)` that is the conclusion of a fact is reduced to its hypotheses.

    It serves `defined`, where each `inf` or `sup` asks that a bound exist.
    """
    return Tactic("by the form of the conclusion", lambda goal: introduce(goal, _solve), facts)


def _solve(goal: Goal) -> Theorem:
    for fact in goal.facts if goal.formula.op == "any" else ():
        if (values := _values(fact.conclusion, goal.formula)) is not None:
            return _applied(fact, values, goal)
    return automatic.prove(goal)


def _applied(fact: Theorem, values: Iterator[Term], goal: Goal) -> Theorem:
    while fact.conclusion.op in ("all", "implies"):
        if fact.conclusion.op == "all":
            fact = rules.specialise(fact, next(values))
        fact = detach(fact, goal, automatic.prove)
    return fact


def _values(formula: Term, wanted: Term) -> Iterator[Term] | None:
    """Terms for the leading variables at which the conclusion is `wanted`."""
    found: dict[Term, Term | None] = {}
    while formula.op in ("all", "implies"):
        if formula.op == "implies":
            formula = formula.args[1]
        else:
            found[var := fresh(formula.args[1].hint, formula.args[1].data)] = None
            formula = instantiate(formula.args[1], var)

    def match(pattern: Term, term: Term) -> bool:
        if pattern in found:
            found[pattern] = found[pattern] or term
            return found[pattern] == term and not term.loose and term.sort.fits(pattern.sort)
        same = (pattern.op, pattern.data, len(pattern.args)) == (term.op, term.data, len(term.args))
        return same and all(map(match, pattern.args, term.args))

    if not match(formula, wanted) or None in found.values():
        return None
    return (value for value in found.values() if value is not None)
