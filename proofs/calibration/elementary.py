"""Tactics for functions of one variable. Like all tactics, they are not trusted."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from proofs.kernel import rules
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import Theorem
from proofs.language.sorts import REAL
from proofs.language.terms import Definition, Term, beta, instantiate, make
from proofs.tactics.algebra.conditions import (
    calculation,
    field_identity,
    from_only,
    glance,
)
from proofs.tactics.algebra.equations import law
from proofs.tactics.analysis.tangents import by_tangents
from proofs.tactics.core.background import on_erf
from proofs.tactics.core.goal import Goal, Stuck, Tactic
from proofs.tactics.core.instances import axioms
from proofs.tactics.core.logic import detach, with_witness
from proofs.tactics.decide.laws import terms_of


def _shown(goal: Goal, points: Sequence[Term] = ()) -> Theorem:
    if found := glance(goal, goal.formula):
        return found
    if not goal.formula.free:
        with suppress(Rejected):
            return rules.compute(goal.formula)
    if found := by_tangents(goal.knowing(*axioms(goal, on_erf(terms_of(goal)))), points):
        return found
    raise Stuck(goal, "the laws of exp, log, sqrt and erf do not show it")


def elementary(*facts: Any, at: Sequence[str] = ()) -> Tactic:
    """A comparison, by the laws of the elementary functions. `at` adds points for tangents."""

    def prove(goal: Goal) -> Theorem:
        return _shown(goal, [goal.read(text, REAL) for text in at])

    return calculation("laws of elementary functions", prove, facts)


def mean_value(f: Definition, slope: Definition) -> Tactic:
    """Proves `any(x < w < z and f(z) - f(x) == slope(w) * (z - x) for w in reals)`.

    `derivative` could show a secant's bounds by itself, but z3 may not return on its queries.
    """

    def prove(goal: Goal) -> Theorem:
        x, z, w = goal.read("x"), goal.read("z"), goal.fresh("w", REAL)
        theorem = rules.mean_value(f.value, x, z)
        ordered, everywhere = theorem.conclusion.args[0].args
        interval, condition = everywhere.args
        smooth = _shown(goal.assuming(make("in", w, interval)).to(instantiate(condition, w)))
        premise = rules.conjoin(_shown(goal.to(ordered)), rules.generalise(w, interval, smooth))

        def conclude(inner: Goal) -> Theorem:
            inside, mean = (rules.conjunct(inner.facts[-1], i) for i in (0, 1))
            (high, low), (raw, _) = (side.args for side in mean.conclusion.args)
            simple = beta(instantiate(slope.value, w))
            equal = field_identity(goal.knowing(inside), make("eq", raw, simple))
            text = "implies(v - u == r * (b - a) and r == s, v - u == s * (b - a))"
            tidy = law(goal, text, mean, equal, a=x, b=z, u=low, v=high, r=raw, s=simple)
            exhibited = detach(rules.exhibit(goal.formula, w), goal, lambda g: from_only(g.formula))
            return rules.modus_ponens(exhibited, rules.conjoin(inside, tidy))

        return with_witness(goal, rules.modus_ponens(theorem, premise), w, conclude)

    return calculation("the mean value theorem", prove, (f, slope))


def logic(*facts: Any) -> Tactic:
    """Unlike `auto`, this never tries to evaluate a closed goal, on which z3 may not return."""

    def prove(goal: Goal) -> Theorem:
        try:
            return from_only(goal.formula, *goal.facts)
        except Rejected as error:
            raise Stuck(goal, str(error)) from None

    return Tactic("logic", prove, facts)
