"""Comparisons of powers, by Bernoulli's inequality and by comparing bases or exponents."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from proofs.kernel.rules import Theorem
from proofs.language.terms import Term
from proofs.tactics.core.automatic import THOROUGH
from proofs.tactics.core.goal import Goal
from proofs.tactics.core.logic import ground_terms
from proofs.tactics.decide.arithmetic import by_z3
from proofs.tactics.decide.laws import is_power, terms_of
from proofs.tactics.decide.solver import Solver, instance

_BASES = """all(a**m <= b**m and (a == b or m == 0 or a**m < b**m) and a**m >= 0
    for a in reals if a >= 0 for b in reals if a <= b for m in naturals)"""
_BERNOULLI = "all(a**m >= 1 + m * (a - 1) for a in reals if a >= 0 for m in naturals)"


def has_power(goal: Goal) -> bool:
    return any(map(is_power, ground_terms(goal.formula)))


def _lemma(goal: Goal, solver: Solver, text: str, why: str, *values: Term) -> Theorem:
    basic = solver.only("arithmetic", "induction")
    return instance(goal, basic.lemma(goal, text, why), *values)


def base_orders(goal: Goal, solver: Solver) -> Iterator[Theorem]:
    for first, second in itertools.permutations(filter(is_power, terms_of(goal)), 2):
        (a, m), (b, n) = first.args, second.args
        if m == n and not (a.op == b.op == "number" and a.data > b.data):
            yield _lemma(goal, solver, _BASES, "A power grows with its base.", a, b, m)


def by_powers(goal: Goal, solver: Solver) -> Theorem:
    facts = list(base_orders(goal, solver))
    for power in filter(is_power, terms_of(goal)):
        facts.append(_lemma(goal, solver, _BERNOULLI, "Bernoulli's inequality.", *power.args))
    return by_z3(goal.knowing(*facts), THOROUGH)
