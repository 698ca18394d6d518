"""The instances of facts and axioms that an author need not write out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from proofs.kernel import rules
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import Theorem
from proofs.language.errors import InputError, SortError
from proofs.language.terms import Term, remembered
from proofs.tactics.core.background import Instance
from proofs.tactics.core.goal import Goal
from proofs.tactics.core.logic import exposed, normalised, specialised
from proofs.tactics.core.matching import Pattern, namesake

Known = Mapping[Term, Theorem]


def by_conclusion(facts: Iterable[Theorem]) -> dict[Term, Theorem]:
    return {fact.conclusion: fact for fact in facts}


def pattern_of(fact: Theorem) -> Pattern:
    return _pattern(fact.conclusion)


_pattern = remembered(Pattern)


def at_terms(goal: Goal, fact: Theorem, values: Iterable[Term | None], known: Known) -> Theorem:
    """A fact at these terms for its leading variables, in turn. None keeps a variable general."""
    supply = iter(values)
    return specialised(fact, lambda binder: next(supply, None), goal, known)


def matched(goal: Goal, facts: Iterable[Theorem], terms: Sequence[Term]) -> Iterator[Theorem]:
    """The instances of the general facts that mention these terms."""
    known = by_conclusion(facts)
    for fact in known.values():
        pattern = pattern_of(fact)
        for values in pattern.instances(terms, goal.scope) if pattern.variables else ():
            with suppress(Rejected, SortError):
                yield at_terms(goal, fact, values, known)


def _binders(fact: Theorem) -> list[Term]:
    """Those of its leading variables. Reading them off is far cheaper than making a pattern."""
    found, formula = list[Term](), fact.conclusion
    while formula.op in ("all", "implies"):
        found += formula.args[1:] * (formula.op == "all")
        formula = formula.args[1].args[0] if formula.op == "all" else formula.args[1]
    return found


def by_name(goal: Goal, fact: Theorem) -> Theorem:
    """A fact with each leading variable taken to be the one of its name in scope, if any is."""
    values = [namesake(goal.scope, binder.hint, binder.data) for binder in _binders(fact)]
    with suppress(Rejected, SortError):
        if any(values):
            return at_terms(goal, fact, values, by_conclusion(goal.facts))
    return fact


def _obvious(goal: Goal, fact: Theorem, is_hypothesis: bool) -> list[Theorem]:
    found = [inner := by_name(goal, fact)]
    while not _binders(inner) and (deeper := exposed(goal, inner, goal.scope)):
        inner = by_name(goal, deeper)
        # Half an instance of a definition is more likely noise than meant. But a hypothesis is
        # in force anyway, so whoever passes one means an instance.
        if inner is not deeper and (is_hypothesis or not _binders(inner)):
            found.append(inner)
    return found


def obvious(goal: Goal) -> tuple[list[Theorem], list[Theorem]]:
    """The facts, with each that was passed taken at the names in scope; and those so replaced.

    This also reaches the variables that a definition, a domain or a conjunction hides.
    """
    facts, general = list[Theorem](), list[Theorem]()
    for fact in goal.facts:
        # A hypothesis that is passed occurs once more than that, and keeps its own place.
        is_hypothesis = goal.facts.count(fact) > goal.passed.count(fact)
        if fact not in goal.passed or (is_hypothesis and fact not in facts):
            facts.append(fact)
            continue
        key = "obvious", fact, goal.facts, *goal.scope.items()
        facts += (found := goal.recall(key, partial(_obvious, goal, fact, is_hypothesis)))
        general += [fact] * (found[0] is not fact and not is_hypothesis)
    return facts, general


def in_normal_form(goal: Goal, fact: Theorem) -> Theorem:
    return goal.recall(fact, partial(normalised, fact))


def axioms(goal: Goal, wanted: Iterable[Instance]) -> list[Theorem]:
    """These instances of axioms in normal form, less any that its sorts rule out."""
    made = []
    for name, values in dict.fromkeys(wanted):
        with suppress(Rejected, InputError):  # those that compare sets do not apply to tuples
            axiom = goal.recall((name, values), partial(rules.axiom, name, *values))
            made.append(in_normal_form(goal, axiom))
    return made
