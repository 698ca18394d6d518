"""Inequalities with exp and log, from their laws and their tangent lines."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from proofs.kernel import algebra, rules
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import Theorem
from proofs.language.sorts import REAL
from proofs.language.terms import Term
from proofs.oracle.rule import smt
from proofs.tactics.algebra.conditions import calculation, plain_facts
from proofs.tactics.analysis import exponentials
from proofs.tactics.analysis.angles import on_angles
from proofs.tactics.analysis.exponentials import Point, related
from proofs.tactics.core.automatic import EFFORT, GLANCE, THOROUGH
from proofs.tactics.core.background import basic
from proofs.tactics.core.goal import Goal, Stuck, Tactic, tactic
from proofs.tactics.core.instances import axioms
from proofs.tactics.core.logic import after_rewriting, ground_terms, normalised

MAX_POINTS = 7  # the tangent at each point is compared with each other point


@tactic
def tangent_lines(*facts: Any, at: str | Sequence[str] = ()) -> Tactic:
    """A comparison that follows from the laws of exp and log, and from their tangent lines.

    The tangents touch at 0 for exp, at 1 for log, and at the arguments that the goal holds. `at`
    gives one more argument, or a list of them.

    >>> tangent_lines().try_on("all(x * log(x) >= x - 1 for x in reals if x > 0)")
    closed
    >>> tangent_lines(at="2").try_on("all(log(x) <= x/2 - 3/10 for x in reals if x > 0)")
    closed
    """

    def prove(goal: Goal) -> Theorem:
        extra = [goal.read(text, REAL) for text in ([at] if isinstance(at, str) else at) if text]
        if found := by_tangents(goal, extra, THOROUGH):
            return found
        raise Stuck(goal, "the tangent lines do not show it: give a point with `at`")

    return calculation("tangent lines", prove, facts)


def stages(goal: Goal, atoms: Sequence[Term], extra: Sequence[Term]) -> Iterator[list[Theorem]]:
    """Facts on the atoms, in batches of which the cheaper come first."""
    points = [point for atom in atoms if (point := exponentials.point_of(goal, atom))]
    bases = [atom.args[0] for atom in atoms if atom.op == "pow"]
    points += filter(None, (exponentials.at_value(goal, base) for base in bases))
    for argument in extra:
        if any(point.exponent.op != "log" for point in points):
            points.append(exponentials.at_exponent(argument))
        if any(atom.op != "exp" for atom in atoms):
            points += filter(None, [exponentials.at_value(goal, argument)])
    points = list({point.theorem.conclusion: point for point in points}.values())
    origin = exponentials.origin()

    def tangents(pairs: Sequence[tuple[Point, Point]]) -> list[Theorem]:
        return [related(goal, "tangent", *ends) for pair in pairs for ends in (pair, pair[::-1])]

    yield [
        *axioms(goal, basic(atoms, "sqrt", "pow")),
        *exponentials.laws(goal, points),
        *(related(goal, "order", point, origin) for point in points),
    ]
    yield tangents([(point, origin) for point in points])
    pairs = list(itertools.combinations(points[:MAX_POINTS], 2))
    yield [related(goal, "order", *pair) for pair in pairs] + tangents(pairs)
    yield exponentials.exponentiated(goal, points)
    ends = dict.fromkeys(end for point in points for end in (point.exponent, point.value))
    yield [bounds for end in ends if (bounds := exponentials.enclosure(end))]


def is_elementary(term: Term) -> bool:
    return term.op in ("exp", "log", "sqrt", "pow") and not algebra.is_arithmetic(term)


def by_tangents(goal: Goal, extra: Sequence[Term] = (), effort: int = EFFORT) -> Theorem | None:
    def ask(inner: Goal) -> Theorem:
        facts = plain_facts(inner)
        terms = ground_terms(inner.formula, *(fact.conclusion for fact in facts))
        facts += axioms(goal, [*basic(terms, "len"), *on_angles(terms)])
        tried = []
        for index, batch in enumerate(stages(inner, list(filter(is_elementary, terms)), extra)):
            if batch or not index:
                tried.append(facts := facts + list(map(normalised, batch)))
                for engine in ("nlsat", "smt"):
                    with suppress(Rejected):
                        return smt(inner.formula, engine, 3 * GLANCE, *facts)
        for facts in tried[1:] or tried:
            with suppress(Rejected):
                return smt(inner.formula, "nlsat", effort, *facts)
        raise Stuck(inner, "the tangent lines do not show it")

    with suppress(Stuck):
        return after_rewriting(goal, rules.normalise(goal.formula), ask)
    return None
