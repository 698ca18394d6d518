"""Definite sums, by creative telescoping and induction."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from proofs.fields import Field, product, quotient, total
from proofs.kernel import algebra, rules
from proofs.kernel.rules import Theorem
from proofs.language.sorts import INT
from proofs.language.terms import (
    ONE,
    ZERO,
    Term,
    abstract,
    bind,
    conjunction,
    instantiate,
    make,
    name_of,
    subterms,
)
from proofs.tactics.algebra.conditions import (
    by_cases,
    calculation,
    either_way,
    field_identity,
    glance,
    plain_facts,
    plus,
    value_by_value,
)
from proofs.tactics.algebra.equations import combination
from proofs.tactics.algebra.identities import need_equation
from proofs.tactics.core.goal import Goal, Stuck, Tactic, tactic
from proofs.tactics.core.logic import detach, replaced
from proofs.tactics.core.matching import difference
from proofs.tactics.sums import hypergeometric
from proofs.tactics.sums.comparison import Piece
from proofs.tactics.sums.telescoping import alike, close_sums, range_sums

MAX_ORDER = 2


@tactic
def zeilberger(*facts: Any, on: str = "n") -> Tactic:
    """An equation with a definite sum: both sides obey one recurrence in `on`, and start alike.

    If that fails, the other variables at the ends of the ranges are tried.

    >>> zeilberger().try_on(
    ...     "all(sum(binomial(n, k) for k in range(n + 1)) == 2**n for n in naturals)"
    ... )
    closed
    """

    def prove(goal: Goal) -> Theorem:
        need_equation(goal)
        n = goal.read(on, INT)
        try:
            return close_sums(goal)  # a recurrence of order zero
        except Stuck as reason:
            direct, reasons = reason, []
        ends = [end for sum_ in range_sums(goal.formula) for end in sum_.args[0].args]
        for var in dict.fromkeys([n, *(atom for end in ends for atom in algebra.leaves(end))]):
            try:
                if ends and var in subterms(goal.formula):
                    return _Induction(goal, var).proof()
            except Stuck as reason:
                reasons.append(reason)
        raise (*reasons, direct)[0]

    return calculation("creative telescoping", prove, facts)


def _seen(goal: Goal) -> Theorem:
    if shown := glance(goal, goal.formula):
        return shown
    raise Stuck(goal, "a condition of the induction is not met")


class _Induction:
    """The goal and the facts on n, as a statement about every integer x."""

    def __init__(self, goal: Goal, n: Term) -> None:
        self.goal, self.n, self.x = goal, n, goal.fresh(name_of(n) if n.op == "var" else "n", INT)
        facts = plain_facts(goal)
        about = [fact.conclusion for fact in facts if n in subterms(fact.conclusion)]
        about += [make("ge", n, ZERO)] * (n.op == "len")
        self.conditions = [replaced(formula, n, self.x) for formula in about]
        self.equation = replaced(goal.formula, n, self.x)
        self.gaps = [
            make("sub", *sides)
            for formula in self.conditions
            if formula.op in ("le", "lt", "ge", "gt")
            for sides in (formula.args, formula.args[::-1])
        ]

    def back(self, term: Term, steps: int) -> Term:
        return replaced(term, self.x, plus(self.x, -steps))

    def recurrences(self) -> Iterator[list[Term]]:
        """The coefficients at x, x - 1, ... of recurrences that the sums may obey."""
        k, sums = self.goal.fresh("k", INT), range_sums(self.equation)
        groups = [alike(self.equation, sum_) or [Piece(ONE, sum_)] for sum_ in sums]
        groups += [[piece] for group in groups for piece in group]
        for term in dict.fromkeys(total(piece.at(k) for piece in group) for group in groups):
            for order in range(1, MAX_ORDER + 1):
                if found := hypergeometric.recurrence(term, k, self.x, order):
                    yield [self.back(weight, order) for weight in reversed(found)]
                    break

    def proof(self) -> Theorem:
        reasons = []
        for weights in self.recurrences():
            try:
                return self.by_recurrence(weights)
            except Stuck as reason:
                reasons.append(reason)
        raise next(iter(reasons), None) or Stuck(
            self.goal,
            f"no recurrence in {self.n} of order up to {MAX_ORDER} is found: "
            "name another variable with `on`",
        )

    def by_recurrence(self, weights: Sequence[Term]) -> Theorem:
        x, integers, premise = self.x, make("integers"), conjunction(self.conditions)
        inner = self.goal.assuming(premise).to(self.equation)
        rising = (g for g in (x, *self.gaps) if (difference(g, self.back(g, 1)) or 0) > 0)
        size = next(
            (g for g in rising if g.sort == INT and glance(inner, make("ge", g, ZERO))), None
        )
        if size is None:
            raise Stuck(self.goal, f"the facts give {self.n} no lower bound to start from")
        statement = bind("all", x, integers, make("implies", premise, self.equation))
        principle = rules.induction(statement, abstract(x, size))
        earlier = instantiate(principle.conclusion.args[0].args[1], x).args[0]
        step = rules.discharge(premise, self.step(inner, weights, rules.assume(earlier)))
        general = rules.generalise(x, integers, rules.discharge(earlier, step))
        instance = rules.specialise(rules.modus_ponens(principle, general), self.n)
        return detach(detach(instance, self.goal, _seen), self.goal, _seen)

    def step(self, goal: Goal, weights: Sequence[Term], earlier: Theorem) -> Theorem:
        """Use the recurrence where it reaches back to known cases. The others are first cases."""
        field = Field(weights[0])
        needs = [self.back(conjunction(self.conditions), j) for j in range(1, len(weights))]
        zeros = [make("eq", factor, ZERO) for factor in field.factors(field.of(weights[0]).top)]

        def first(inner: Goal) -> Theorem:
            return value_by_value(inner, [self.x, *self.gaps], close_sums) or close_sums(inner)

        def later(inner: Goal, done: int = 0) -> Theorem:
            if done < len(needs):
                return by_cases(
                    inner,
                    [
                        (make("not", needs[done]), first),
                        (needs[done], lambda g: later(g, done + 1)),
                    ],
                )
            if done < len(needs) + len(zeros):
                zero = zeros[done - len(needs)]
                return either_way(inner, zero, first, lambda g: later(g, done + 1))
            return self.recur(inner, weights, earlier)

        return later(goal)

    def recur(self, goal: Goal, weights: Sequence[Term], earlier: Theorem) -> Theorem:
        known = []
        for j in range(1, len(weights)):
            instance = rules.specialise(earlier, plus(self.x, -j))
            for _ in ("an integer", "smaller", "meets the conditions"):
                instance = detach(instance, goal, _seen)
            known.append(instance)
        equations = [goal.formula, *(fact.conclusion for fact in known)]
        left, right = (
            total(product([w, e.args[side]]) for w, e in zip(weights, equations, strict=True))
            for side in (0, 1)
        )
        recurrence = close_sums(goal.to(make("eq", left, right)))
        factors = [quotient(w, weights[0]) for w in (ONE, *(make("neg", w) for w in weights[1:]))]
        return combination(
            goal, list(zip(factors, [recurrence, *known], strict=True)), field_identity
        )
