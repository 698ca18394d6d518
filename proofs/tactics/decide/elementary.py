"""Comparisons with exp, log and real powers."""

from __future__ import annotations

from fractions import Fraction
from functools import partial

from proofs.kernel import algebra, rules
from proofs.kernel.rules import Theorem
from proofs.language.sorts import REAL
from proofs.language.terms import ONE, ZERO, Term, make
from proofs.oracle.rule import smt
from proofs.tactics.algebra.conditions import glance, plain_facts
from proofs.tactics.analysis import exponentials
from proofs.tactics.analysis.angles import is_circular
from proofs.tactics.analysis.derivatives import by_ascent
from proofs.tactics.analysis.exponentials import Point, related
from proofs.tactics.analysis.tangents import by_tangents
from proofs.tactics.core.automatic import THOROUGH
from proofs.tactics.core.goal import Goal, Stuck
from proofs.tactics.core.logic import ground_terms, normalised
from proofs.tactics.decide.laws import is_power, is_root, is_transcendental, laws, with_instances
from proofs.tactics.decide.narrative import told
from proofs.tactics.decide.polynomials import gap, is_inequality, sign_of
from proofs.tactics.decide.solver import Solver, cases


def is_analytic(goal: Goal) -> bool:
    """Whether exp or log may help: it holds them, or a power whose base varies too."""
    formulas = goal.formula, *(fact.conclusion for fact in goal.facts if fact.rule == "assume")
    return any(
        is_transcendental(term) or is_root(term) or (is_power(term) and term.args[0].free)
        for term in ground_terms(*formulas)
    )


def by_tangent_lines(goal: Goal, solver: Solver) -> Theorem:
    def prove(inner: Goal) -> Theorem:
        if found := by_tangents(inner.knowing(*laws(inner)), (), THOROUGH):
            return found
        raise Stuck(goal, "the tangent lines do not show it")

    return with_instances(goal, prove)


def unknowns(goal: Goal) -> list[Term]:
    """The variables and entries that stand within exp, log, sin, cos or a real power."""
    terms = ground_terms(goal.formula)
    hard = [t for t in terms if is_transcendental(t) or is_root(t) or is_circular(t)]
    inside = [t for t in ground_terms(*hard) if t.op in ("var", "apply") and t.sort.is_number]
    return sorted(inside, key=lambda term: term.sort != REAL)


def by_derivative(goal: Goal, solver: Solver, tight: bool = True) -> Theorem:
    reason = Stuck(goal, "it has no real variable")
    for x in unknowns(goal)[:3]:
        try:
            shown = with_instances(goal, partial(by_ascent, x=x, start=None, tight=tight))
        except Stuck as error:
            reason = error
        else:
            why = f"It holds at one value of {x}, and the gap grows as {x} moves away from there."
            return told(goal, shown, "the sign of a derivative", why, x)
    raise reason


def _factors(term: Term, sign: int = 1) -> list[tuple[Term, int]]:
    if term.op in ("mul", "div"):
        return _factors(term.args[0], sign) + _factors(
            term.args[1], -sign if term.op == "div" else sign
        )
    return [] if term == ONE else [(term, sign)]


def _as_point(goal: Goal, side: Term) -> Point:
    point = exponentials.origin()
    for factor, sign in _factors(side):
        if not (known := exponentials.at_value(goal, factor)):
            raise Stuck(goal, f"{factor} may not be positive")
        point = Point(related(goal, "sum" if sign > 0 else "difference", point, known))
    return point


def _sides(formula: Term) -> tuple[Term, Term]:
    """The greater and the smaller side, as products if the gap has just two terms."""
    parts = algebra.polynomial(gap(formula))
    if len(parts) == 2 and ZERO in formula.args:
        low, high = (
            algebra.expression({m: Fraction(abs(parts[m]))})
            for m in sorted(parts, key=parts.__getitem__)
        )
        return high, low
    first, second = formula.args
    return (first, second) if formula.op in ("gt", "ge", "eq") else (second, first)


def has_powers_as_factors(goal: Goal) -> bool:
    if not is_inequality(goal):
        return False
    factors = [factor for side in _sides(goal.formula) for factor, _ in _factors(side)]
    return any(f.op == "exp" or (f.op == "pow" and f.args[1].free) for f in factors)


def by_logarithms(goal: Goal, solver: Solver) -> Theorem:
    known = goal.knowing(*laws(goal))
    high, low = (_as_point(known, side) for side in _sides(goal.formula))
    exponents = (algebra.expression(algebra.polynomial(p.exponent)) for p in (high, low))
    logarithms = make(sign_of(goal.formula), *exponents)
    shown = solver.without("taking logarithms")(goal.to(logarithms))
    facts = map(normalised, (shown, related(goal, "order", high, low)))
    target = rules.normalise(goal.formula)
    normal = smt(target.conclusion.args[1], "nlsat", THOROUGH, *facts)
    return smt(goal.formula, "nlsat", THOROUGH, target, normal)


def excluded_point(goal: Goal) -> Term | None:
    """A hypothesis `a != b` that leaves both orders open."""
    for formula in (fact.conclusion for fact in plain_facts(goal)):
        is_excluded = formula.op == "ne" and formula.args[0].sort.is_number
        if not (is_excluded and formula.free & goal.formula.free):
            continue
        if not any(glance(goal, make(op, *formula.args)) for op in ("lt", "gt")):
            return formula
    return None


def on_either_side(goal: Goal, solver: Solver) -> Theorem:
    formula = excluded_point(goal)
    assert formula is not None
    sides = [make(op, *formula.args) for op in ("lt", "gt")]
    covered = glance(goal, make("or", *sides))
    return cases(goal, [(side, solver) for side in sides], *filter(None, [covered]))


def divides_by_logarithm(goal: Goal) -> bool:
    """Such a quotient is best cleared: its derivative would be no simpler."""
    quotients = (term for term in ground_terms(goal.formula) if term.op == "div")
    below = ground_terms(*(term.args[1] for term in quotients))
    return is_inequality(goal) and any(term.op == "log" and term.free for term in below)
