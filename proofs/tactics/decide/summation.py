"""Simplifies the sums of a goal from the inside out, and hands on what is left."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

from proofs.kernel import rules
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import Theorem
from proofs.language.terms import Term, make, number, subterms
from proofs.search.samples import value_at
from proofs.tactics.algebra.conditions import glance
from proofs.tactics.algebra.identities import identity
from proofs.tactics.core.goal import Goal, Stuck
from proofs.tactics.core.logic import after_rewriting, ground_terms
from proofs.tactics.decide import binomials, range_sums, subset_sums
from proofs.tactics.decide.induction import variables
from proofs.tactics.decide.narrative import told
from proofs.tactics.decide.range_sums import opened, rewritten_right
from proofs.tactics.decide.solver import Solver
from proofs.tactics.sums.comparison import congruence, sums_in
from proofs.tactics.sums.telescoping import telescope

MAX_STEPS = 60
Rule = Callable[[Goal, Term], Theorem | None]


def _inside(goal: Goal, sum_: Term) -> Theorem | None:
    inner, index, term = opened(goal, sum_)
    if not any(
        part.op in ("sum", "len") or binomials.lowered_by(part) for part in ground_terms(term)
    ):
        return None
    equation = _simplified(inner, term, closing=True)
    if equation.conclusion.args[1] == term:
        return None
    return told(goal, congruence(goal, sum_.args[0], index, equation), "term by term", "", index)


def _computed(goal: Goal, term: Term) -> Theorem | None:
    value = value_at(term, {})
    return None if value is None else rules.compute(make("eq", term, number(int(value))))


def _chosen(goal: Goal, choice: Term) -> Theorem | None:
    found = (glance(goal, make("eq", choice, value)) for value in choice.args[1:])
    return next(filter(None, found), None)


def _rules(term: Term, closing: bool) -> Iterator[Rule]:
    if term.op == "len":
        yield subset_sums.known_size
    elif term.op in ("binomial", "factorial") and not term.free:
        yield _computed
    elif term.op == "pow":
        yield binomials.plain_power
    elif term.op == "ite" and not term.args[0].free:
        yield _chosen
    elif term.op == "sum" and term.args[0].op == "range":
        yield from (range_sums.written_out, _inside, range_sums.in_pieces)
        if closing:
            yield from (binomials.binomial_theorem, range_sums.telescoped, range_sums.reindexed)
    elif term.op == "sum":
        yield _inside
        yield from [subset_sums.by_size] * (term.args[0].op == "subsets")


def _step(goal: Goal, term: Term, closing: bool, done: set[Term]) -> Theorem | None:
    for part in sorted(ground_terms(term), key=lambda part: part.op == "sum"):
        for rule in _rules(part, closing) if part not in done else ():
            with suppress(Stuck, Rejected):
                if found := rule(goal, part):
                    return found
        done.add(part)
    sizes = (part for part in ground_terms(term) if part.op == "len")
    return next(filter(None, (subset_sums.one_fewer(goal, size) for size in sizes)), None)


def _simplified(goal: Goal, term: Term, closing: bool) -> Theorem:
    """`closing` also looks for closed forms of the outermost sums."""
    equation, done = rules.unfold(term), set[Term]()
    for _ in range(MAX_STEPS):
        if not (step := _step(goal, equation.conclusion.args[1], closing, done)):
            break
        equation = rewritten_right(equation, step)
    return equation


def by_summation(goal: Goal, solver: Solver) -> Theorem:
    # An equation is left to creative telescoping first, which needs no closed form.
    on_ranges = all(total.args[0].op == "range" for total in sums_in(goal.formula))
    for closing in (False, True) if goal.formula.op == "eq" and on_ranges else (True,):
        equation = _simplified(goal, goal.formula, closing)
        if sums_in(equation.conclusion.args[1]) != sums_in(goal.formula):
            return after_rewriting(goal, equation, solver)
    raise Stuck(goal, "none of its sums has a simpler form")


def has_sum(goal: Goal) -> bool:
    return bool(sums_in(goal.formula))


def is_equation(goal: Goal) -> bool:
    return goal.formula.op == "eq" and goal.formula.args[0].sort.is_number


def is_plain_sum_equation(goal: Goal) -> bool:
    """Whether it equates sums over ranges, with no sum, filter or set within."""
    sums = sums_in(goal.formula)
    inside = (part.op for total in sums for part in subterms(total.args[1]))
    plain = {"sum", "ite", "len", "abs", "larger", "smaller"}.isdisjoint(inside)
    return is_equation(goal) and plain and {total.args[0].op for total in sums} == {"range"}


def by_identity(goal: Goal, solver: Solver) -> Theorem:
    return identity()(goal)


def by_telescoping(goal: Goal, solver: Solver) -> Theorem:
    return telescope()(goal)


def by_recurrence(goal: Goal, solver: Solver) -> Theorem:
    reason = Stuck(goal, "it has no integer for a recurrence")
    for n in variables(goal)[:3]:
        try:
            return binomials.by_recurrence(goal, n)
        except Stuck as error:
            reason = error
    raise reason
