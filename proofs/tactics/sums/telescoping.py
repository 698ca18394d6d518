"""Sums over ranges that telescope."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from proofs.fields import product, total
from proofs.kernel import algebra, rules
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import Theorem
from proofs.language.sorts import INT, REAL
from proofs.language.terms import ONE, ZERO, Term, abstract, beta, make, number, substitute
from proofs.tactics.algebra.conditions import (
    by_cases,
    calculation,
    either_way,
    field_identity,
    from_only,
    glance,
    holds,
    is_open,
    plus,
    substituted,
)
from proofs.tactics.algebra.equations import (
    chained,
    combination,
    in_arithmetic,
    replacing,
    ring_identity,
)
from proofs.tactics.algebra.identities import equate, need_equation
from proofs.tactics.core.goal import Goal, Prover, Stuck, Tactic, tactic
from proofs.tactics.core.matching import difference, simplified
from proofs.tactics.sums import hypergeometric
from proofs.tactics.sums.comparison import Piece, congruence, pieces

MAX_TERMS = 24  # a sum with no more terms than this is written out
_MARGINS = ((0, 0), (0, 1), (1, 0), (1, 1), (0, 2), (2, 0), (2, 2))  # end terms to set apart


@tactic
def telescope(*facts: Any, by: str = "") -> Tactic:
    """An equation whose sums run over ranges, and telescope alone or together.

    Gosper's algorithm finds the antidifference. `by` gives it instead, in the variable of the sum:
    a G for which G(k + 1) - G(k) is the term of the left side less the term of the right side.

    >>> telescope().try_on(
    ...     "all(sum(k * factorial(k) for k in range(n)) == factorial(n) - 1 for n in naturals)"
    ... )
    closed
    """
    return calculation("telescoping", partial(close_sums, by=by), facts)


def close_sums(goal: Goal, by: str = "") -> Theorem:
    need_equation(goal)
    try:
        return substituted(goal, lambda inner: _close(inner, by))
    except Rejected as error:
        raise Stuck(goal, str(error)) from None


def _ends(total: Term) -> tuple[Term, ...]:
    return total.args[0].args


def _length(total: Term) -> Term:
    return simplified(make("sub", *reversed(_ends(total))))


def _row(binomial: Term) -> Term:
    return make("range", ZERO, plus(binomial.args[0], 1))


def range_sums(equation: Term) -> list[Term]:
    atoms = algebra.leaves(make("sub", *equation.args))
    return [atom for atom in atoms if atom.op == "sum" and atom.args[0].op == "range"]


def alike(equation: Term, first: Term) -> list[Piece]:
    """The sums over nearly the range of `first`, with their factors. Empty unless it is linear."""
    near = [
        other
        for other in range_sums(equation)
        if all(
            (shift := difference(a, b)) is not None and abs(shift) <= MAX_TERMS
            for a, b in zip(_ends(first), _ends(other), strict=True)
        )
    ]
    gap = make("sub", *equation.args)
    found = [piece for piece in pieces(gap) if piece.total in near]
    linear = total(product(piece) for piece in found)
    rest = in_arithmetic(gap, dict.fromkeys(near, ZERO))
    return found if simplified(make("sub", gap, make("add", linear, rest))) == ZERO else []


def _decided(goal: Goal, axiom: Theorem, value: bool) -> Theorem:
    """From `a == (b if condition else c)`, the equation for the branch that the facts choose."""
    left, (condition, then, otherwise) = axiom.conclusion.args[0], axiom.conclusion.args[1].args
    wanted = condition if value else make("not", condition)
    if not (shown := holds(goal, wanted)):
        raise Stuck(goal.to(wanted), f"the length of {left.args[0]} is not known: add a case")
    branch = make("eq", axiom.conclusion.args[1], then if value else otherwise)
    return chained(axiom, from_only(branch, shown))


def _trimmed(goal: Goal, sum_: Term, start: Term, stop: Term, prove: Prover) -> Theorem:
    """Prove a goal with the terms of a sum outside range(start, stop) written out."""
    (a, b), summand = _ends(sum_), sum_.args[1]
    if (a, b) == (start, stop):
        return prove(goal)
    if difference(a, start) or difference(b, stop):
        name = "sum_first" if difference(a, start) else "sum_last"
        equation = _decided(goal, rules.axiom(name, a, b, summand), True)
        shorter = equation.conclusion.args[1].args[name == "sum_first"]
    else:
        shorter = make("sum", make("range", start, stop), summand)
        equation = ring_identity(goal, make("eq", sum_, shorter))
    return replacing(goal, equation, lambda inner: _trimmed(inner, shorter, start, stop, prove))


def _written_out(goal: Goal, sum_: Term, count: int, prove: Prover) -> Theorem:
    """Prove a goal with a sum replaced by its terms, of which the facts say there are `count`."""
    axiom = rules.axiom("sum_first", *_ends(sum_), sum_.args[1])
    equation = _decided(goal, axiom, count > 0)
    if count <= 0:
        return replacing(goal, equation, prove)
    rest = equation.conclusion.args[1].args[1]
    return replacing(goal, equation, lambda inner: _written_out(inner, rest, count - 1, prove))


def _close(goal: Goal, by: str) -> Theorem:
    sums = range_sums(goal.formula)
    if not sums:
        return equate(goal)
    for sum_ in sums:
        length = _length(sum_)
        empty = length.op != "number" and glance(goal, make("le", length, ZERO))
        if empty or (length.op == "number" and length.data <= MAX_TERMS):
            count = 0 if empty else int(length.data)
            return _written_out(goal, sum_, count, lambda inner: _close(inner, by))
    reasons = []
    groups = [tuple(alike(goal.formula, sum_)) for sum_ in sums]
    attempts = [(group, True) for group in dict.fromkeys(groups) if group]
    attempts += [((Piece(ONE, sum_),), False) for sum_ in sums]
    for group, linear in attempts:
        try:
            found = _Group(goal, group, linear, by).plan()
            if by:  # it may be meant for another of the sums
                return found(goal)
        except Stuck as reason:
            reasons.append(reason)
            continue
        return found(goal)
    try:
        return equate(goal)
    except Stuck:
        raise reasons[0] from None


@dataclass
class _Group:
    """Sums that are to telescope together. If `linear`, their factors are those in the goal."""

    goal: Goal
    members: Sequence[Piece]
    linear: bool
    by: str

    def __post_init__(self) -> None:
        first = self.members[0].total
        self.k = self.goal.fresh(first.args[1].hint, INT)
        self.term = total(piece.at(self.k) for piece in self.members)
        self.sums = list(dict.fromkeys(piece.total for piece in self.members))
        a, b = _ends(first)
        self.start = plus(a, max(difference(_ends(s)[0], a) or 0 for s in self.sums))
        self.stop = plus(b, min(difference(_ends(s)[1], b) or 0 for s in self.sums))

    def again(self, goal: Goal) -> Theorem:
        return close_sums(goal, self.by)

    def candidates(self) -> list[Term]:
        if not self.by:
            found = hypergeometric.antidifferences(self.term, self.k)
            return found or hypergeometric.written_differences(self.term, self.k)
        given = self.goal.naming(self.members[0].total.args[1].hint, self.k).read(self.by, REAL)
        return [given]

    def vanishing(self) -> Prover | None:
        """For terms that are all zero, except near the ends, because a binomial coefficient is."""
        binomials = [atom for atom in algebra.leaves(self.term) if atom.op == "binomial"]
        for left, right in _MARGINS if binomials else ():
            start, stop = plus(self.start, left), plus(self.stop, -right)
            within = self.goal.assuming(make("in", self.k, make("range", start, stop)))
            zeros = {
                atom: ZERO
                for atom in binomials
                if glance(within, make("not", make("in", atom.args[1], _row(atom))))
            }
            if zeros and simplified(in_arithmetic(self.term, zeros)) == ZERO:
                return partial(self.by_length, antidifference=ZERO, start=start, stop=stop)
        return None

    def plan(self) -> Prover:
        """Choose an antidifference, and a range on which it has no pole."""
        if vanishing := self.vanishing():
            return vanishing
        if not (candidates := self.candidates()):
            reason = f"Gosper's algorithm finds no antidifference of {self.term}"
            raise Stuck(self.goal, f"{reason}: give one with `by`, or try zeilberger()")
        for left, right in _MARGINS:
            start, stop = plus(self.start, left), plus(self.stop, -right)
            inside = make("and", make("le", start, self.k), make("le", self.k, stop))
            within = self.goal.assuming(make("lt", start, stop)).assuming(inside)
            for found in candidates:
                if _is_defined(within, found):
                    return lambda goal: self.by_length(goal, found, start, stop)
        for pole in hypergeometric.poles(candidates[0], self.k):
            zero = make("eq", pole, ZERO)
            if is_open(self.goal, zero) and not holds(self.goal, make("not", zero)):
                return lambda goal: either_way(goal, zero, self.again, self.again)
        raise Stuck(self.goal, f"the antidifference {candidates[0]} may be undefined in the range")

    def by_length(self, goal: Goal, antidifference: Term, start: Term, stop: Term) -> Theorem:
        def long(inner: Goal, done: int = 0) -> Theorem:
            if done == len(self.sums):
                return self.collapsed(inner, antidifference, start, stop)
            return _trimmed(inner, self.sums[done], start, stop, lambda g: long(g, done + 1))

        def short(inner: Goal, done: int = 0) -> Theorem:
            if done == len(self.sums):
                return self.again(inner)
            sum_, length = self.sums[done], _length(self.sums[done])

            def having(count: int) -> tuple[Term, Prover]:
                case = make("eq" if count else "le", length, number(count))
                if not count and glance(inner, make("ge", length, ZERO)):
                    case = make("eq", length, ZERO)
                return case, lambda g: _written_out(g, sum_, count, lambda h: short(h, done + 1))

            cases = list(
                map(having, range((difference(length, make("sub", stop, start)) or 0) + 1))
            )
            covered = glance(inner, make("or", make("false"), *(case for case, _ in cases)))
            return by_cases(inner, cases, *filter(None, [covered]))

        return either_way(goal, make("lt", start, stop), long, short)

    def collapsed(self, goal: Goal, antidifference: Term, start: Term, stop: Term) -> Theorem:
        """Prove the goal, in which all the sums now run over range(start, stop)."""
        k, domain = self.k, make("range", start, stop)
        step = make(
            "sub", beta(substitute(antidifference, {k: make("add", k, ONE)})), antidifference
        )
        each = close_sums(goal.assuming(make("in", k, domain)).to(make("eq", self.term, step)))
        summed = congruence(goal, domain, k, each)
        axiom = rules.axiom("sum_telescope", start, stop, abstract(k, antidifference))
        sums = [make("sum", domain, piece.total.args[1]) for piece in self.members]
        together = total(product([p.factor, s]) for p, s in zip(self.members, sums, strict=True))
        gathered = ring_identity(goal, make("eq", together, summed.conclusion.args[0]))
        closed = chained(gathered, summed, _decided(goal, axiom, True))
        if not self.linear:
            return replacing(goal, closed, close_sums)
        left, right = in_arithmetic(goal.formula, dict.fromkeys(sums, ZERO)).args
        rest = close_sums(goal.to(make("eq", make("add", left, closed.conclusion.args[1]), right)))
        return combination(goal, [(ONE, closed), (ONE, rest)])


def _is_defined(goal: Goal, term: Term) -> bool:
    """Whether the factorials, powers and quotients of a term all have values."""
    for atom in algebra.leaves(term):
        if atom.op in ("factorial", "binomial") and not glance(
            goal, make("ge", atom.args[0], ZERO)
        ):
            return False
        if atom.op == "pow":
            x, e = atom.args
            if not glance(goal, make("or", make("ne", x, ZERO), make("ge", e, ZERO))):
                return False
    try:
        field_identity(goal, make("eq", term, term))
    except Stuck:
        return False
    return True
