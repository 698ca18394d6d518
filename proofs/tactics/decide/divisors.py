"""Greatest common divisors, by Bézout's identity."""

from __future__ import annotations

import math
from functools import partial

from proofs.kernel import algebra, rules
from proofs.kernel.rules import Theorem
from proofs.language.parser import parse
from proofs.language.sorts import INT
from proofs.language.terms import Term, make, number
from proofs.oracle.rule import smt
from proofs.tactics.algebra.conditions import from_only, plain_facts
from proofs.tactics.algebra.equations import law
from proofs.tactics.core.automatic import EFFORT, THOROUGH
from proofs.tactics.core.goal import Goal
from proofs.tactics.core.logic import conjuncts, ground_terms, with_witness
from proofs.tactics.core.matching import simplified
from proofs.tactics.decide.arithmetic import by_z3
from proofs.tactics.decide.solver import Solver, cases

_MAX_CASES = 30


def in_sight(goal: Goal) -> list[Term]:
    formulas = goal.formula, *(fact.conclusion for fact in plain_facts(goal))
    return [term for term in ground_terms(*formulas) if term.op == "gcd"]


def _constant_combination(m: Term, n: Term) -> tuple[int, int, int] | None:
    """Weights for which s * m + t * n is a small positive number, and that number."""
    first, second = algebra.polynomial(m), algebra.polynomial(n)
    shared = next((monomial for monomial in (*first, *second) if monomial), frozenset())
    s, t = int(second.get(shared, 0)), -int(first.get(shared, 0))
    s, t = (weight // (math.gcd(s, t) or 1) for weight in (s, t))
    total = simplified(make("add", make("mul", number(s), m), make("mul", number(t), n)))
    if total.op != "number" or not 0 < abs(total.data) <= _MAX_CASES:
        return None
    return (s, t, int(total.data)) if total.data > 0 else (-s, -t, -int(total.data))


def _by_its_value(goal: Goal, gcd: Term, named: list[Theorem]) -> Theorem:
    """A gcd divides each combination, and with a number in its place all is linear."""
    if not (found := _constant_combination(*gcd.args)):
        return by_z3(goal, THOROUGH)
    (s, t, total), (natural, left, right) = found, named[:3]
    a, b = (fact.conclusion.args[1].args[0] for fact in (left, right))
    cofactor = parse(f"{s} * a + {t} * b", {"a": a, "b": b})
    scope = {"g": gcd, "w": cofactor}
    product = smt(parse(f"g * w == {total}", scope), "nlsat", EFFORT, left, right)
    apart = from_only(parse("w <= 0 or w >= 1", scope))
    text = f"implies(g >= 0 and g * w == {total} and (w <= 0 or w >= 1), 0 < g <= {total})"
    bounds = law(goal, text, natural, product, apart, **scope)
    values = [make("eq", gcd, number(value)) for value in range(1, total + 1)]
    covered = from_only(make("or", *values) if values[1:] else values[0], bounds)
    return cases(goal, [(value, partial(by_z3, effort=THOROUGH)) for value in values], covered)


def by_bezout(goal: Goal, solver: Solver) -> Theorem:
    """Name the two cofactors and the two weights of each gcd, and leave the rest to arithmetic."""
    divisors = in_sight(goal)

    def using(facts: list[Theorem], named: list[Theorem], inner: Goal) -> Theorem:
        if not facts:
            return _by_its_value(inner.knowing(*named), divisors[0], named)
        first, *rest = facts
        if first.conclusion.op != "any":
            return using(rest, [*named, first], inner)
        var = inner.fresh(first.conclusion.args[1].hint, INT)
        return with_witness(inner, first, var, lambda g: using([g.facts[-1], *rest], named, g))

    laws = (rules.axiom("bezout", *term.args) for term in divisors)
    return using([part for each in laws for part in conjuncts(each)], [], goal)
