"""Comparing sums term by term."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any, NamedTuple

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.language.errors import InputError
from proofs.language.sorts import Sort
from proofs.language.terms import (
    ONE,
    ZERO,
    Term,
    abstract,
    beta,
    conjunction,
    instantiate,
    make,
    subterms,
)
from proofs.oracle.rule import smt
from proofs.tactics.core import automatic, elements
from proofs.tactics.core.automatic import EFFORT, attempt, by_linearity
from proofs.tactics.core.goal import Goal, Prover, Stuck, Tactic, tactic
from proofs.tactics.core.logic import detach, for_all, introduce, with_witness

_RELATIONS = ("eq", "le", "lt", "ge", "gt")
# A comma, or a space between the end of one term and the start of another.
_BETWEEN = re.compile(r"(\s*,\s*|(?<=[\w)\]}])\s+(?=[\w({]))")
_NOT_STRICT = (
    "no term is larger, but none is shown to be smaller: show that the sum is not empty, "
    "or name an index where it is with `apart`"
)


class Piece(NamedTuple):
    """A sum, and the factor in front of it."""

    factor: Term
    total: Term

    def at(self, point: Term) -> Term:
        return _times(self.factor, beta(instantiate(self.total.args[1], point)))


@tactic
def termwise(
    *facts: Any, over: str = "", apart: str | Sequence[str] = "", then: Tactic | None = None
) -> Tactic:
    """Compare the two sides term by term, extending sums by zeros where their domains differ.

    `over` lists the variables of the sums to compare, outermost first; a sum that lies deeper is
    exchanged to the front. `apart` lists indices whose terms are not compared but kept. `then`
    proves the comparison of the terms. For `<`, one term must be smaller and none larger.

    >>> squares = "sum(i**2 for i in range(n))"
    >>> termwise().try_on(f"all(sum(i for i in range(n)) <= {squares} for n in naturals)")
    closed
    >>> termwise().try_on(f"all({squares} > 0 for n in naturals if n >= 2)")
    closed
    >>> termwise(apart="1 2").try_on(f"all({squares} >= 5 for n in naturals if n >= 3)")
    closed
    """
    names = over.replace(",", " ").split()

    def level(depth: int) -> Prover:
        inner = level(depth + 1) if depth + 1 < len(names) else then or compare
        name = names[depth] if names else ""
        return lambda goal: introduce(
            goal, lambda g: term_by_term(g, inner, name, "" if depth else apart)
        )

    return Tactic("term by term", level(0), facts, then)


def compare(goal: Goal) -> Theorem:
    """Prove a goal outright, or else by descending into its sums."""

    def solve(inner: Goal) -> Theorem:
        if inner.formula.op not in _RELATIONS or not any(map(pieces, inner.formula.args)):
            return automatic.prove(inner)
        if found := attempt(inner):
            return found
        try:
            return term_by_term(inner, compare)
        except Stuck:
            if found := attempt(inner, automatic.prove):
                return found
            raise

    return introduce(goal, solve)


def _times(factor: Term, term: Term) -> Term:
    return term if factor == ONE else factor if term == ONE else make("mul", factor, term)


def added(terms: Sequence[Term]) -> Term:
    return reduce(lambda left, right: make("add", left, right), terms) if terms else ZERO


def pieces(term: Term, name: str = "") -> list[Piece]:
    """The sums in which a term is linear. With a name, only those that hold a sum over it."""
    op, args = term.op, term.args

    def scaled(factor: Term, inner: Term) -> list[Piece]:
        return [Piece(_times(factor, p.factor), p.total) for p in pieces(inner, name)]

    if op == "sum":
        named = any(part.op == "sum" and part.args[1].hint == name for part in _all_parts(term))
        return [Piece(ONE, term)] if named or not name else []
    if op in ("add", "sub", "neg"):
        last = pieces(args[-1], name) if op == "add" else scaled(make("neg", ONE), args[-1])
        return (pieces(args[0], name) if args[1:] else []) + last
    if op == "mul":
        return scaled(*args) or scaled(*reversed(args))
    if op == "div":
        return scaled(make("div", ONE, args[1]), args[0])
    if op == "ite" and term.sort.is_number:
        then = scaled(make("ite", args[0], ONE, ZERO), args[1])
        return then + scaled(make("ite", args[0], ZERO, ONE), args[2])
    return []


def _all_parts(term: Term) -> Iterator[Term]:
    # Unlike `subterms`, this tells apart sums that differ only in the name of their variable.
    yield term
    for arg in term.args:
        yield from _all_parts(arg)


def congruence(goal: Goal, domain: Term, var: Term, pointwise: Theorem) -> Theorem:
    """From an equation at an arbitrary element, the equation of the sums of its sides."""
    sides = [abstract(var, side) for side in pointwise.conclusion.args]
    axiom = rules.axiom("sum_congruence", domain, *sides)
    return rules.modus_ponens(axiom, rules.generalise(var, domain, pointwise))


def _to_front(goal: Goal, piece: Piece, name: str, facts: list[Theorem]) -> Piece:
    """An equal sum over the variable `name`. The equations that show it are added to `facts`."""
    domain, summand = piece.total.args
    if not name or summand.hint == name:
        return piece
    var = goal.fresh(summand.hint, summand.data)
    body, below = beta(instantiate(summand, var)), list[Theorem]()
    inner = [_to_front(goal, part, name, below) for part in pieces(body, name)]
    domains = {part.total.args[0] for part in inner}
    if len(domains) != 1 or var.data in (other := domains.pop()).free:
        reason = f"the sums over {name} and {summand.hint} cannot be exchanged"
        raise Stuck(goal, f"{reason}: give the inner sums one fixed domain, and filter with `if`")
    point = goal.fresh(name, other.sort.parts[0])
    term = added([part.at(point) for part in inner])
    gathered = make("eq", body, make("sum", other, abstract(point, term)))
    exchange = rules.axiom("sum_exchange", domain, other, abstract(var, abstract(point, term)))
    facts += [congruence(goal, domain, var, by_linearity(goal, gathered, *below)), exchange]
    exchanged = make("sum", domain, abstract(var, term))
    return Piece(piece.factor, make("sum", other, abstract(point, exchanged)))


def on_one_domain(
    goal: Goal, sides: Sequence[Sequence[Piece]], facts: list[Theorem]
) -> tuple[Term, list[Term]]:
    """A domain that holds all the sums, and each side as one summand on it."""
    domains = list(dict.fromkeys(piece.total.args[0] for side in sides for piece in side))
    if not domains or len({domain.sort for domain in domains}) > 1:
        raise Stuck(goal, "the two sides have no sums over one kind of index: name it in `over`")
    whole = reduce(lambda left, right: make("union", left, right), domains)
    hint = next(piece.total.args[1].hint for side in sides for piece in side)
    var = goal.fresh(hint, whole.sort.parts[0])

    def extended(piece: Piece) -> Term:
        domain, summand = piece.total.args
        if domain == whole:
            return piece.at(var)
        axiom = rules.axiom("sum_restrict", domain, whole, summand)
        facts.append(detach(axiom, goal.alone(goal.formula), automatic.prove))
        return make("ite", make("in", var, domain), piece.at(var), ZERO)

    return whole, [abstract(var, added([extended(piece) for piece in side])) for side in sides]


def _indices(goal: Goal, apart: str | Sequence[str], sort: Sort) -> list[Term]:
    """One term, or several that commas or spaces part, as in "k - 1", "a b" and "0, n - 1"."""
    if not isinstance(apart, str):
        return [goal.read(text, sort) for text in apart]
    with suppress(InputError):
        return [goal.read(apart, sort)] if apart.strip() else []
    texts, depth = [""], 0
    for piece in _BETWEEN.split(apart.strip()):
        if not depth and piece.strip() in ("", ","):
            texts.append("")
        else:
            texts[-1] += piece
            depth += sum(map(piece.count, "([{")) - sum(map(piece.count, ")]}"))
    return [goal.read(text, sort) for text in texts if text]


@dataclass(frozen=True)
class _Terms:
    """Two summands on one domain, to be compared everywhere but at some points."""

    domain: Term
    low: Term
    high: Term
    points: Sequence[Term]
    prove: Prover

    def kept(self, goal: Goal, summand: Term, count: int | None = None) -> Term:
        """A summand with zeros at the first `count` of the points."""
        var = goal.fresh(summand.hint, summand.data)
        term = beta(instantiate(summand, var))
        for point in self.points[:count]:
            term = make("ite", make("eq", var, point), ZERO, term)
        return abstract(var, term)

    def at(self, goal: Goal, op: str, index: Term) -> Theorem:
        """The comparison at one index, unless that is one of the points."""
        sides = (beta(instantiate(side, index)) for side in (self.low, self.high))
        inner = goal.naming(self.low.hint, index).to(make(op, *sides))
        if not self.points:
            return self.prove(inner)
        elsewhere = conjunction(make("not", make("eq", index, point)) for point in self.points)
        return rules.discharge(elsewhere, self.prove(inner.assuming(elsewhere)))

    def everywhere(self, goal: Goal, op: str) -> Theorem:
        """`goal` compares the kept summands on the whole domain."""

        def each(inner: Goal) -> Theorem:
            shown = self.at(inner, op, inner.facts[-1].conclusion.args[0])
            return smt(inner.formula, "smt", EFFORT, shown) if self.points else shown

        try:
            return for_all(goal, each, self.low.hint)
        except Stuck as reason:
            tried = f"the terms at each {self.low.hint} do not compare"
            hint = "`apart` sets terms aside, and `over` picks the sums"
            raise Stuck(reason.goal, f"{tried} ({hint}): {reason}") from None

    def gap_at(self, goal: Goal, ordered: Theorem, inside: Theorem) -> list[Theorem]:
        """Facts that set the kept sums strictly apart, if their terms at this element are."""
        index, var = inside.conclusion.args[0], goal.fresh(self.low.hint, self.low.data)
        strict = self.at(goal.knowing(inside), "lt", index)
        low, high = (self.kept(goal, side) for side in (self.low, self.high))
        gap = beta(make("sub", instantiate(high, var), instantiate(low, var)))
        alone = abstract(var, make("ite", make("eq", var, index), gap, ZERO))
        below = rules.axiom("sum_monotone", self.domain, alone, abstract(var, gap))
        single = rules.axiom("sum_single", self.domain, abstract(var, gap), index)
        bounded = detach(below, goal.alone(goal.formula, ordered), automatic.prove)
        return [inside, strict, single, bounded]


def _finished(goal: Goal, facts: Sequence[Theorem]) -> Theorem | None:
    direct = attempt(goal, lambda g: by_linearity(g, g.formula, *facts))
    return direct or attempt(goal.knowing(*facts))


def _strictly(goal: Goal, terms: _Terms, ordered: Theorem, facts: list[Theorem]) -> Theorem:
    """Look for a term that is strictly smaller: at an index in sight, or at any index at all."""
    again = partial(_strictly, terms=terms, ordered=ordered, facts=facts)
    for fact in goal.facts:
        if fact.conclusion.op == "any":
            rest = replace(goal, facts=tuple(other for other in goal.facts if other is not fact))
            binder = fact.conclusion.args[1]
            return with_witness(rest, fact, goal.fresh(binder.hint, binder.data), again)

    def at(inner: Goal, inside: Theorem) -> Theorem:
        known = [*facts, *terms.gap_at(inner, ordered, inside)]
        return _finished(inner, known) or automatic.prove(inner.knowing(*known))

    for inside in elements.members(goal, terms.domain, named_first=True):
        if found := attempt(goal, partial(at, inside=inside)):
            return found
    if not (some := elements.inhabited(goal, terms.domain)):
        raise Stuck(goal, "the sums may be empty")
    var = goal.fresh(terms.low.hint, terms.low.data)
    return with_witness(goal, some, var, lambda inner: at(inner, inner.facts[-2]))


def term_by_term(
    goal: Goal, prove: Prover, name: str = "", apart: str | Sequence[str] = ""
) -> Theorem:
    op = goal.formula.op
    if op not in _RELATIONS or not any(map(pieces, goal.formula.args)):
        return automatic.prove(goal)  # another part of a conjunction may have the sums
    facts: list[Theorem] = []
    ordered = goal.formula.args[::-1] if op in ("ge", "gt") else goal.formula.args
    sides = [[_to_front(goal, p, name, facts) for p in pieces(side, name)] for side in ordered]
    domain, (low, high) = on_one_domain(goal, sides, facts)
    terms = _Terms(domain, low, high, _indices(goal, apart, low.data), prove)
    for count, point in enumerate(terms.points):
        summands = (terms.kept(goal, side, count) for side in (low, high))
        facts += [rules.axiom("sum_single", domain, summand, point) for summand in summands]
    law, each = ("sum_congruence", "eq") if op == "eq" else ("sum_monotone", "le")
    axiom = rules.axiom(law, domain, terms.kept(goal, low), terms.kept(goal, high))
    pointwise = terms.everywhere(goal.to(axiom.conclusion.args[0]), each)
    facts.append(rules.modus_ponens(axiom, pointwise))
    if found := _finished(goal, facts):
        return found
    strict = op in ("lt", "gt")
    if strict and (found := attempt(goal, lambda g: _strictly(g, terms, pointwise, facts))):
        return found
    if found := attempt(goal.knowing(*facts), automatic.prove):
        return found
    if strict:
        raise Stuck(goal, _NOT_STRICT)
    raise Stuck(goal, "the terms compare, but what is outside the sums or set apart does not")


def sums_in(formula: Term) -> list[Term]:
    return [part for part in subterms(formula) if part.op == "sum" and not part.loose]
