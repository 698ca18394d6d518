"""Equations that simplify one sum over a range. Each is None where it does not apply."""

from __future__ import annotations

from contextlib import suppress

from proofs.fields import total
from proofs.kernel import algebra, rules
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import Theorem
from proofs.language.sorts import INT, REAL
from proofs.language.terms import ZERO, Term, abstract, beta, fresh, instantiate, make, number
from proofs.tactics.algebra.conditions import glance, holds, plus
from proofs.tactics.algebra.reductions import choice
from proofs.tactics.core import automatic
from proofs.tactics.core.automatic import by_linearity
from proofs.tactics.core.goal import Goal, Stuck
from proofs.tactics.core.logic import detach, ground_terms, replaced
from proofs.tactics.core.matching import difference, simplified
from proofs.tactics.decide.narrative import told
from proofs.tactics.sums import hypergeometric
from proofs.tactics.sums.comparison import congruence
from proofs.tactics.sums.telescoping import MAX_TERMS, close_sums


def opened(goal: Goal, sum_: Term) -> tuple[Goal, Term, Term]:
    """The goal that knows an arbitrary index, that index, and the term there."""
    domain, summand = sum_.args
    k = goal.fresh(summand.hint, summand.data)
    return goal.assuming(make("in", k, domain)), k, beta(instantiate(summand, k))


def rewritten_right(equation: Theorem, step: Theorem) -> Theorem:
    """An equation in whose right side the left side of `step` is replaced."""
    (left, right), (old, new) = equation.conclusion.args, step.conclusion.args
    hole = fresh("x", REAL if REAL in (old.sort, new.sort) else old.sort)
    context = abstract(hole, make("eq", left, replaced(right, old, hole)))
    return rules.rewrite(step, context, equation)


def written_out(goal: Goal, sum_: Term) -> Theorem | None:
    (start, stop), summand = sum_.args[0].args, sum_.args[1]
    count = difference(stop, start)
    if count is None or count > MAX_TERMS:
        return None
    terms = (beta(instantiate(summand, plus(start, j))) for j in range(count))
    return close_sums(goal.to(make("eq", sum_, total(terms))))


def _cut(condition: Term, k: Term) -> list[Term]:
    """The indices at which a condition that is linear in k changes."""
    if condition.op not in ("eq", "ne", "lt", "le", "gt", "ge") or condition.args[0].sort != INT:
        return []
    gap = make("sub", *condition.args)
    slope = algebra.polynomial(gap).get(frozenset([(k, 1)]))
    point = simplified(make("sub", k, make("mul", number(slope or 1), gap)))
    if slope not in (1, -1) or k.data in point.free or point.sort != INT:
        return []
    if condition.op in ("eq", "ne"):
        return [point, plus(point, 1)]
    return [plus(point, (condition.op in ("le", "gt")) == (slope == 1))]


def _extreme(goal: Goal, op: str, a: Term, b: Term) -> Term:
    low, high = (a, b) if glance(goal, make("le", a, b)) else (b, a)
    if not glance(goal, make("le", low, high)):
        return make(op, a, b)
    return high if op == "larger" else low


def in_pieces(goal: Goal, sum_: Term) -> Theorem | None:
    """Cut the range where an `if`, `abs`, `max` or `min` in the term changes its branch."""
    inner, k, term = opened(goal, sum_)
    domain, (start, stop) = sum_.args[0], sum_.args[0].args
    options = ((t, choice(t)) for t in ground_terms(term) if t.sort.is_number and choice(t))
    atom, (condition, *values) = next(
        ((t, found) for t, found in options if found and _cut(found[0], k)), (term, (term,))
    )
    if not values:
        return None
    cuts, facts, parts, sums = _cut(condition, k), [], [], []
    starts = [start, *(_extreme(goal, "larger", start, cut) for cut in cuts)]
    stops = [*(_extreme(goal, "smaller", stop, cut) for cut in cuts), stop]
    for piece in (make("range", *ends) for ends in zip(starts, stops, strict=True)):
        holds_there = glance(goal.assuming(make("in", k, piece)), condition)
        there = replaced(term, atom, values[0] if holds_there else values[1])
        if simplified(there) != ZERO:
            restricted = rules.axiom("sum_restrict", piece, domain, abstract(k, there))
            facts.append(detach(restricted, goal, automatic.prove))
            parts.append(make("ite", make("in", k, piece), there, ZERO))
            sums.append(facts[-1].conclusion.args[0])
    each = automatic.prove(inner.to(make("eq", term, total(parts))))
    facts.append(congruence(goal, domain, k, each))
    shown = by_linearity(goal, make("eq", sum_, total(sums)), *facts)
    return told(goal, shown, "cutting the range")


def reindexed(goal: Goal, sum_: Term) -> Theorem | None:
    """A sum whose term depends only on n + k, or on n - k, as a sum over that."""
    _, k, term = opened(goal, sum_)
    (start, stop), j = sum_.args[0].args, goal.fresh(sum_.args[1].hint, INT)
    shared = [t for t in ground_terms(term) if t.op == "var" and t.sort == INT and t != k]
    for n, sign in ((n, sign) for n in shared for sign in ("add", "sub")):
        inverse = make("sub", j, n) if sign == "add" else make("sub", n, j)
        moved = algebra.normal_form(replaced(term, k, inverse))
        if n.data in moved.free:
            moved = simplified(moved)
        if n.data in moved.free:
            continue
        ends = (start, stop) if sign == "add" else (plus(stop, -1), plus(start, -1))
        target = make("range", *(simplified(make(sign, n, end)) for end in ends))
        maps = abstract(k, make(sign, n, k)), abstract(j, inverse)
        axiom = rules.axiom("sum_reindex", sum_.args[0], target, abstract(j, moved), *maps)
        equal = detach(axiom, goal, automatic.prove)
        shown = by_linearity(goal, make("eq", sum_, equal.conclusion.args[1]), equal)
        return told(goal, shown, "a change of index")
    return None


def telescoped(goal: Goal, sum_: Term) -> Theorem | None:
    _, k, term = opened(goal, sum_)
    start, stop = sum_.args[0].args
    if not holds(goal, make("le", start, stop)):
        return None
    found = hypergeometric.antidifferences(term, k) or hypergeometric.written_differences(term, k)
    for antidifference in found:
        with suppress(Stuck, Rejected):
            ends = (algebra.normal_form(replaced(antidifference, k, end)) for end in (stop, start))
            shown = close_sums(goal.to(make("eq", sum_, make("sub", *ends))))
            return told(goal, shown, "telescoping")
    return None
