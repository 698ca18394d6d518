"""Bounds on a sum by a product of two others."""

from __future__ import annotations

import itertools

from proofs.kernel import algebra, rules
from proofs.kernel.rules import Theorem
from proofs.language.parser import parse
from proofs.language.sorts import REAL
from proofs.language.terms import ONE, ZERO, Term, abstract, make
from proofs.tactics.algebra.equations import at_reals, for_all_reals, law
from proofs.tactics.core.automatic import by_linearity
from proofs.tactics.decide.entries import Entries, at
from proofs.tactics.decide.narrative import told
from proofs.tactics.sums.comparison import sums_in

_MAX_BOUNDS = 4
_SQUARE = "implies(u >= 0 and v >= 0 and w**2 <= u * v, 0 <= u * t**2 - 2 * w * t + v)"
_FORM = "0 <= a * {0}**2 - 2 * c * {0} + b"


def _cauchy_schwarz(entries: Entries, u: Term, v: Term, w: Term, each: Theorem) -> Theorem:
    """The sum of u t**2 - 2 w t + v is never negative, which bounds its discriminant."""
    goal, index, domain = entries.goal, entries.index, entries.domain
    t, inside = goal.fresh("t", REAL), rules.assume(make("in", index, domain))
    known = rules.modus_ponens(rules.specialise(each, index), inside)
    square = law(goal, _SQUARE, known, u=u, v=v, w=w, t=t)
    axiom = rules.axiom(
        "sum_monotone", domain, *(abstract(index, x) for x in square.conclusion.args)
    )
    summed = rules.modus_ponens(axiom, rules.generalise(index, domain, square))
    sums = {
        n: make("sum", domain, abstract(index, x)) for n, x in zip("abc", (u, v, w), strict=True)
    }
    form = parse(_FORM.format("t"), {**sums, "t": t})
    general = for_all_reals([t], by_linearity(goal, form, summed))
    # One value of t serves where a is not zero, and the other where it is.
    points = ("(c / a)", "((b + 1) / (2 * c))")
    facts = [at_reals(general, [parse(point, sums)]) for point in points]
    forms = " and ".join(_FORM.format(point) for point in points)
    zero = rules.axiom("sum_monotone", domain, abstract(index, ZERO), abstract(index, u))
    sign = law(goal, "implies(u >= 0, 0 <= u)", rules.conjunct(known, 0), u=u)
    sign = rules.modus_ponens(zero, rules.generalise(index, domain, sign))
    facts.append(by_linearity(goal, make("ge", sums["a"], ZERO), sign))
    shown = law(goal, f"implies({forms} and a >= 0, c**2 <= a * b)", *facts, **sums)
    return told(goal, shown, "the Cauchy–Schwarz inequality")


def learn_products(entries: Entries) -> None:
    """Among the sums in sight, try (sum w)**2 <= (sum u)(sum v), and sum w <= (sum u)(sum v)."""
    written = [s for s in sums_in(entries.goal.formula) if s.args[0] == entries.domain]
    found = (at(sum_, entries.index) for sum_ in (*written, *entries.sums))
    terms = list({algebra.expression(algebra.polynomial(t)): t for t in (*found, ONE)}.values())
    signed = [term for term in terms if entries.may_hold(make("ge", term, ZERO))]
    triples = [
        (u, v, w) for u, v in itertools.combinations(signed, 2) for w in terms if w not in (u, v)
    ]

    def bound(u: Term, v: Term, w: Term, *, op: str = "le") -> Term:
        return make(op, parse("w**2", {"w": w}), make("mul", u, v))

    likely = [triple for triple in triples if entries.may_hold(bound(*triple))]
    likely.sort(key=lambda triple: not entries.may_hold(bound(*triple, op="eq")))
    for u, v, w in likely[:_MAX_BOUNDS]:
        signs = make("ge", u, ZERO), make("ge", v, ZERO)
        if each := entries.each(make("and", *signs, bound(u, v, w))):
            entries.learn(_cauchy_schwarz(entries, u, v, w, each))
    for first, second in itertools.combinations_with_replacement(list(entries.signed), 2):
        u, v = at(first, entries.index), at(second, entries.index)
        for w in terms:
            if w not in (u, v) and entries.may_hold(make("eq", w, make("mul", u, v))):
                entries.compare(w, make("mul", first, v))
