"""Comparing sums term by term."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.language.terms import ONE, ZERO, Term, abstract, beta, instantiate, make, subterms
from proofs.tactics.core import automatic
from proofs.tactics.core.automatic import attempt, by_linearity
from proofs.tactics.core.goal import Goal, Prover, Stuck, Tactic
from proofs.tactics.core.logic import detach, for_all, introduce

_RELATIONS = ("eq", "le", "lt", "ge", "gt")


class Piece(NamedTuple):
    """A sum, and the factor in front of it."""

    factor: Term
    total: Term

    def at(self, point: Term) -> Term:
        return _times(self.factor, beta(instantiate(self.total.args[1], point)))


def termwise(*facts: Any, over: str = "", apart: str = "", then: Tactic | None = None) -> Tactic:
    """Compare the two sides term by term, extending sums by zeros where their domains differ.

    `over` lists the variables of the sums to compare, outermost first; a sum that lies deeper is
    exchanged to the front. `apart` is an index whose terms are not compared but kept. `then`
    proves the comparison of the terms.
    """
    names = over.replace(",", " ").split()

    def level(depth: int) -> Prover:
        inner = level(depth + 1) if depth + 1 < len(names) else then or compare
        name = names[depth] if names else ""
        return lambda goal: introduce(
            goal, lambda g: term_by_term(g, inner, name, apart * (not depth))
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
        raise Stuck(goal, f"the sums over {name} and {summand.hint} cannot be exchanged")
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
        raise Stuck(goal, "the two sides have no sums over one kind of index")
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


def term_by_term(goal: Goal, prove: Prover, name: str = "", apart: str = "") -> Theorem:
    op = goal.formula.op
    if op not in _RELATIONS or not any(map(pieces, goal.formula.args)):
        return automatic.prove(goal)  # another part of a conjunction may have the sums
    facts: list[Theorem] = []
    ordered = goal.formula.args[::-1] if op in ("ge", "gt") else goal.formula.args
    sides = [[_to_front(goal, p, name, facts) for p in pieces(side, name)] for side in ordered]
    domain, (low, high) = on_one_domain(goal, sides, facts)
    if apart:
        point, var = goal.read(apart, low.data), goal.fresh(low.hint, low.data)
        here = make("eq", var, point)
        for index, summand in enumerate((low, high)):
            term = beta(instantiate(summand, var))
            facts.append(rules.axiom("sum_single", domain, summand, point))
            rest = abstract(var, make("ite", here, ZERO, term))
            low, high = (rest, high) if index == 0 else (low, rest)
    axiom = rules.axiom("sum_congruence" if op == "eq" else "sum_monotone", domain, low, high)

    def each(inner: Goal) -> Theorem:
        if not apart:
            return prove(inner)
        left, right = inner.formula.args
        elsewhere = make("not", left.args[0])
        plain = make(inner.formula.op, left.args[2], right.args[2])
        shown = rules.discharge(elsewhere, prove(inner.assuming(elsewhere).to(plain)))
        return rules.smt(inner.formula, "smt", automatic.EFFORT, shown)

    facts.append(detach(axiom, goal, lambda pointwise: for_all(pointwise, each, low.hint)))
    direct = attempt(goal, lambda g: by_linearity(g, g.formula, *facts))
    return direct or automatic.prove(goal.knowing(*facts))


def sums_in(formula: Term) -> list[Term]:
    return [part for part in subterms(formula) if part.op == "sum" and not part.loose]
