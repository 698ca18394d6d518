"""Equations of rational functions, modulo the recurrences of factorials, binomials and powers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from proofs.fields import Field
from proofs.kernel import algebra
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import Theorem
from proofs.language.sorts import INT
from proofs.language.terms import ZERO, Term, make
from proofs.tactics.algebra.conditions import (
    by_cases,
    calculation,
    either_way,
    field_identity,
    glance,
    is_open,
    plain_facts,
    substituted,
    value_by_value,
)
from proofs.tactics.algebra.equations import (
    combination,
    in_arithmetic,
    restored,
    ring_identity,
)
from proofs.tactics.algebra.reductions import (
    REDUCTIONS,
    Reduction,
    choice,
    normal,
    square_relations,
)
from proofs.tactics.core import automatic
from proofs.tactics.core.goal import Goal, Prover, Stuck, Tactic, tactic
from solvers.ideals import cofactors
from solvers.rational import Ratio

MAX_REDUCTIONS = 400


@tactic
def identity(*facts: Any) -> Tactic:
    """An equation of rational functions of factorials, binomial coefficients and powers.

    Equations among the facts are used, and the other facts show that no denominator is zero.

    >>> identity().try_on(
    ...     "all(factorial(n + 2) / factorial(n) == (n + 1) * (n + 2) for n in naturals)"
    ... )
    closed
    """
    return calculation("an algebraic identity", equate, facts)


def need_equation(goal: Goal) -> None:
    if goal.formula.op != "eq" or not goal.formula.args[0].sort.is_number:
        raise Stuck(goal, "it is not an equation of numbers: linear() proves inequalities")


def equate(goal: Goal) -> Theorem:
    need_equation(goal)
    fully = partial(_reduce, reductions=REDUCTIONS, prove=_reduced)
    try:
        return _reduce(goal, [normal], lambda inner: substituted(inner, fully))
    except Rejected as error:
        raise Stuck(goal, str(error)) from None


def _atoms(goal: Goal) -> list[Term]:
    return algebra.leaves(make("sub", *goal.formula.args))


def _vanishing(term: Term) -> Iterator[Term]:
    """The products with a factor 0. Their other factors may have poles, which do not count."""
    if algebra.is_arithmetic(term):
        if (term.op == "mul" and ZERO in term.args) or (term.op == "div" and term.args[0] == ZERO):
            yield term
        for arg in term.args:
            yield from _vanishing(arg)


def _next_equation(goal: Goal, reductions: Sequence[Reduction]) -> Theorem | None:
    for part in _vanishing(make("sub", *goal.formula.args)):
        return ring_identity(goal, make("eq", part, ZERO))
    atoms = _atoms(goal)
    found = (reduction(goal, atom, atoms) for reduction in reductions for atom in atoms)
    return next(filter(None, found), None)


def _reduce(goal: Goal, reductions: Sequence[Reduction], prove: Prover) -> Theorem:
    """Reduce the atoms until the sides are the same rational function, or else call `prove`."""
    steps: list[tuple[Term, Theorem]] = []
    while not (shown := _outright(goal)):
        equation = _next_equation(goal, reductions) if len(steps) < MAX_REDUCTIONS else None
        if equation is None:
            shown = prove(goal)
            break
        steps.append((goal.formula, equation))
        old, new = equation.conclusion.args
        goal = goal.to(in_arithmetic(goal.formula, {old: new}))
    for formula, equation in reversed(steps):
        shown = restored(shown, formula, equation)
    return shown


def _outright(goal: Goal) -> Theorem | None:
    with suppress(Rejected, Stuck):
        return field_identity(goal, goal.formula)
    return None


def _from_equations(goal: Goal, equations: Sequence[Theorem]) -> Theorem | None:
    gaps = [
        make("sub", *formula.args) for formula in (goal.formula, *(e.conclusion for e in equations))
    ]
    field = Field(*gaps)
    target, *known = map(field.of, gaps)
    found = cofactors(target.top, [gap.top for gap in known])
    if found is None:
        return None
    parts = [
        (field.term(Ratio(factor * gap.bottom, target.bottom)), equation)
        for factor, gap, equation in zip(found, known, equations, strict=True)
        if not factor.is_zero()
    ]
    return combination(goal, parts, field_identity)


def _undecided(goal: Goal, atom: Term) -> list[Term]:
    """Cases in each of which an atom can be reduced."""
    if options := choice(atom):
        cases = [options[0], make("not", options[0])]
    elif atom.op == "binomial" and glance(goal, make("ge", atom.args[0], ZERO)):
        n, k = atom.args
        inside = make("and", make("le", ZERO, k), make("le", k, n))
        cases = [make("lt", k, ZERO), make("gt", k, n), inside]
    else:
        return []
    return [] if any(fact.conclusion in cases for fact in goal.facts) else cases


def _reduced(goal: Goal) -> Theorem:
    """Prove an equation in which no atom can be reduced without a case split."""
    atoms, gap = _atoms(goal), make("sub", *goal.formula.args)
    for atom in atoms:
        if cases := _undecided(goal, atom):
            return by_cases(goal, [(case, equate) for case in cases])
    field = Field(gap)
    if not (rest := field.of(gap)):
        return field_identity(goal, goal.formula)
    facts = [fact for fact in plain_facts(goal) if fact.conclusion.op == "eq"]
    equations = [fact for fact in facts if fact.conclusion.args[0].sort.is_number]
    if shown := _from_equations(goal, equations + square_relations(goal, atoms)):
        return shown
    powers = [atom.args for atom in atoms if atom.op == "pow" and atom.args[1].sort == INT]
    integers = [atom.args[0] for atom in atoms if atom.op == "factorial"] + [e for _, e in powers]
    if shown := value_by_value(goal, integers, equate):
        return shown
    for base, exponent in powers:
        zero = make("eq", base if base != ZERO else exponent, ZERO)
        if is_open(goal, zero):
            return either_way(goal, zero, equate, equate)
    if shown := automatic.attempt(goal):
        return shown
    raise Stuck(goal, f"the two sides differ by {field.term(rest)}{_where(goal)}")


def _where(goal: Goal) -> str:
    """The values that a case has fixed."""
    formulas = (fact.conclusion for fact in plain_facts(goal))
    fixed = [str(f) for f in formulas if f.op == "eq" and f.args[1].op == "number"]
    return f", where {' and '.join(fixed)}" if fixed else ""
