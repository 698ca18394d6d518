"""Side conditions and case splits, for the tactics that calculate."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from proofs.kernel import algebra, rules
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import Theorem
from proofs.language.errors import SortError
from proofs.language.sorts import INT
from proofs.language.terms import FALSE, TRUE, ZERO, Term, make, number, subterms
from proofs.oracle.rule import smt
from proofs.tactics.algebra.equations import law
from proofs.tactics.core import automatic, instances
from proofs.tactics.core.automatic import EFFORT, GLANCE
from proofs.tactics.core.background import basic
from proofs.tactics.core.goal import Goal, Prover, Stuck, Tactic
from proofs.tactics.core.logic import (
    after_rewriting,
    can_spell_out,
    conjuncts,
    ground_terms,
    introduce,
    normalised,
    rewritten,
)
from proofs.tactics.core.matching import simplified

FEW = 4  # an integer that lies within this distance of zero is treated value by value


def _pieces(goal: Goal, fact: Theorem) -> Iterator[Theorem]:
    if any(p.op == "call" and p.data in goal.definitions for p in subterms(fact.conclusion)):
        fact = rewritten(fact, rules.unfold(fact.conclusion, *goal.definitions))
    for part in conjuncts(fact):
        if can_spell_out(part.conclusion):
            yield from _pieces(goal, rewritten(part, rules.spell_out(part.conclusion)))
        elif part.conclusion != TRUE:
            yield normalised(part)


def _all_pieces(goal: Goal) -> list[Theorem]:
    found = {}
    for fact in goal.facts:
        if (key := ("pieces", fact, goal.definitions)) not in goal.cache:
            goal.cache[key] = list(_pieces(goal, fact))
        found.update({piece.conclusion: piece for piece in goal.cache[key]})
    return list(found.values())


@lru_cache(maxsize=1 << 12)
def _is_plain(formula: Term) -> bool:
    return not any(part.op in ("all", "any") for part in ground_terms(formula))


def plain_facts(goal: Goal) -> list[Theorem]:
    """The facts that have no quantifier, in pieces and in normal form."""
    return [fact for fact in _all_pieces(goal) if _is_plain(fact.conclusion)]


def _with_consequences(goal: Goal) -> Goal:
    """Add the instances of general facts at the terms in sight, and detach what can be."""
    chosen, _ = instances.obvious(goal)
    goal = replace(goal.knowing(*(fact for fact in chosen if fact not in goal.facts)), passed=())
    known = _all_pieces(goal)
    formulas = goal.formula, algebra.normal_form(goal.formula), *(f.conclusion for f in known)
    goal, found = goal.knowing(*instances.matched(goal, known, ground_terms(*formulas))), []
    for fact in plain_facts(goal):
        while fact.conclusion.op == "implies" and (met := glance(goal, fact.conclusion.args[0])):
            found.append(fact := rules.modus_ponens(fact, met))
    return goal.knowing(*found)


def calculation(method: str, prove: Prover, facts: tuple[Any, ...]) -> Tactic:
    """A tactic that takes the goal apart, and has `prove` work on each part."""

    def part(goal: Goal) -> Theorem:
        try:
            return prove(_with_consequences(goal))
        except (Rejected, SortError) as error:
            raise Stuck(goal, str(error)) from None

    return Tactic(method, lambda goal: introduce(goal, part), facts)


def glance(goal: Goal, formula: Term) -> Theorem | None:
    """A formula that z3 sees at once. Cheap enough to ask of many that may be false."""
    facts = plain_facts(goal)
    if (key := ("glance", formula, *facts)) not in goal.cache:
        terms = ground_terms(formula, *(fact.conclusion for fact in facts))
        sizes = [next(conjuncts(axiom)) for axiom in instances.axioms(goal, basic(terms, "len"))]
        goal.cache[key] = None
        with suppress(Rejected):
            goal.cache[key] = after_rewriting(
                goal.to(formula),
                rules.normalise(formula),
                lambda inner: smt(inner.formula, "smt", GLANCE, *facts, *sizes),
            )
    found: Theorem | None = goal.cache[key]
    return found


def holds(goal: Goal, formula: Term) -> Theorem | None:
    return glance(goal, formula) or automatic.attempt(goal.to(formula))


def is_open(goal: Goal, condition: Term) -> bool:
    """Whether a split on this condition would tell anything new."""
    cases = (condition, make("not", condition))
    assumed = any(fact.conclusion in cases for fact in goal.facts)
    return not (assumed or any(glance(goal, case) for case in cases))


def from_only(formula: Term, *facts: Theorem) -> Theorem:
    return smt(formula, "smt", EFFORT, *facts)


def nonzero(goal: Goal, term: Term) -> Theorem:
    """That a term is not zero: factor by factor, since z3 is slow on a long product."""
    if (key := ("nonzero", term, *goal.facts)) not in goal.cache:
        goal.cache[key] = _nonzero(goal, term)
    found: Theorem = goal.cache[key]
    return found


def _nonzero(goal: Goal, term: Term) -> Theorem:
    wanted, args = make("ne", term, ZERO), term.args
    if term.op == "number" and term.data:
        return rules.compute(wanted)
    with suppress(Stuck):
        if term.op in ("mul", "div"):
            text = f"implies(a != 0 and b != 0, a {'*' if term.op == 'mul' else '/'} b != 0)"
            return law(goal, text, *(nonzero(goal, arg) for arg in args), a=args[0], b=args[1])
        if n := algebra.exponent(term):
            return law(goal, f"implies(a != 0, a**{n} != 0)", nonzero(goal, args[0]), a=args[0])
        if term.op == "pow" and args[1].sort == INT:
            x, e = args
            inverse = rules.axiom("power_sum", x, e, make("neg", e))
            unit = rules.axiom("power_step", x, make("add", e, make("neg", e)))
            return from_only(wanted, inverse, unit, nonzero(goal, x))
    if term.op == "factorial" and (natural := glance(goal, make("ge", args[0], ZERO))):
        return from_only(wanted, natural, rules.axiom("factorial_positive", *args))
    if found := holds(goal, wanted):
        return found
    raise Stuck(goal.to(wanted), f"the denominator {term} may be zero: pass a fact on its sign")


def field_identity(goal: Goal, equation: Term) -> Theorem:
    """An identity of rational functions, whose denominators the facts show to be nonzero."""
    conditional = rules.field_identity(equation)
    needed = conditional.conclusion.args[0]
    if needed == TRUE:
        return rules.modus_ponens(conditional, rules.compute(TRUE))
    shown = [
        nonzero(goal, part.args[0]) for part in (needed.args if needed.op == "and" else [needed])
    ]
    return rules.modus_ponens(conditional, rules.conjoin(*shown) if shown[1:] else shown[0])


def by_cases(
    goal: Goal, cases: Sequence[tuple[Term, Prover]], *exhaustive: Theorem, prune: bool = True
) -> Theorem:
    """Prove a goal under each of some conditions, of which one holds by logic or `exhaustive`.

    With `prune`, z3 may dismiss a case as impossible.
    """
    shown = []
    for condition, prove in cases:
        if prune and (impossible := glance(goal, make("not", condition))):
            shown.append(impossible)
            continue
        inner = goal.assuming(condition)
        try:
            result = prove(inner)
        except Stuck:
            if not prune or not (absurd := automatic.attempt(inner.to(FALSE))):
                raise
            result = from_only(goal.formula, absurd)
        shown.append(rules.discharge(condition, result))
    return from_only(goal.formula, *shown, *exhaustive)


def either_way(goal: Goal, condition: Term, then: Prover, otherwise: Prover) -> Theorem:
    return by_cases(goal, [(condition, then), (make("not", condition), otherwise)])


def value_by_value(goal: Goal, integers: Iterable[Term], prove: Prover) -> Theorem | None:
    """Split on the first of these integers that has only a few values, if there is one."""
    for term in dict.fromkeys(map(simplified, integers)):
        if term.op == "number" or term.sort != INT:
            continue
        few = make("in", term, make("range", number(-FEW), number(FEW + 1)))
        values = [make("eq", term, number(value)) for value in range(-FEW, FEW + 1)]
        if {fact.conclusion for fact in goal.facts}.isdisjoint(values) and (
            bounded := glance(goal, few)
        ):
            return by_cases(goal, [(value, prove) for value in values], bounded)
    return None


def _solved(equation: Term) -> Term | None:
    """An equation of numbers in the form `atom == value`, with no such atom in the value."""
    if equation.op != "eq" or not equation.args[0].sort.is_number:
        return None
    gap = make("sub", *equation.args)
    polynomial = algebra.polynomial(gap)
    for atom in algebra.leaves(gap):
        if weight := polynomial.get(frozenset([(atom, 1)])):
            value = simplified(make("sub", atom, make("mul", number(1 / weight), gap)))
            if value.sort.fits(atom.sort) and atom not in subterms(value):
                return make("eq", atom, value)
    return None


def substituted(goal: Goal, prove: Prover) -> Theorem:
    """Prove a goal without the atoms that the equations among the facts determine."""
    solved: list[Theorem] = []
    for fact in plain_facts(goal):
        if fact.conclusion.op == "eq":
            for earlier in solved:
                fact = normalised(rewritten(fact, earlier))
            if equation := _solved(fact.conclusion):
                with suppress(Rejected):
                    solved.append(from_only(equation, fact))

    def rest(inner: Goal, done: int = 0) -> Theorem:
        if done == len(solved):
            return prove(inner)
        if solved[done].conclusion.args[0] not in subterms(inner.formula):
            return rest(inner, done + 1)
        return after_rewriting(inner, solved[done], lambda g: rest(g, done + 1))

    return rest(goal)


def plus(term: Term, amount: int) -> Term:
    return simplified(make("add", term, number(amount)))
