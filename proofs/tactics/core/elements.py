"""Finding an element of a finite set."""

from __future__ import annotations

from collections.abc import Iterator

from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.language.terms import ONE, TRUE, Term, bind, make
from proofs.tactics.core import automatic
from proofs.tactics.core.goal import Goal
from proofs.tactics.core.logic import ground_terms
from proofs.tactics.core.matching import simplified

MAX_CANDIDATES = 12


def _by_form(domain: Term) -> Iterator[Term]:
    match domain.op:
        case "range":
            yield from (domain.args[0], simplified(make("sub", domain.args[1], ONE)))
        case "subsets":
            yield from (make("minus", *domain.args * 2), domain.args[0])
        case "set":
            yield from domain.args
        case "filter" | "minus":
            yield from _by_form(domain.args[0])
        case "union" | "inter":
            yield from (element for part in domain.args for element in _by_form(part))


def members(goal: Goal, domain: Term, named_first: bool = False) -> Iterator[Theorem]:
    """`t in domain`, for each of its ends and of the terms in sight that plainly lies in it."""
    terms = ground_terms(domain, *(fact.conclusion for fact in reversed(goal.facts)))
    named = [term for term in terms if term.op == "var"]
    named += [term.args[1] for term in terms if term.op == "apply"]
    ends = list(_by_form(domain))
    candidates = dict.fromkeys(named + ends if named_first else ends + named)
    fitting = [term for term in candidates if term.sort.fits(domain.sort.parts[0])]
    for term in dict.fromkeys(fitting[:MAX_CANDIDATES] + ends):
        if inside := automatic.attempt(goal.to(make("in", term, domain))):
            yield inside


def inhabited(goal: Goal, domain: Term) -> Theorem | None:
    """`any(True for x in domain)`, for when no element can be named."""
    some = bind("any", goal.fresh("x", domain.sort.parts[0]), domain, TRUE)
    return automatic.attempt(goal.to(some), automatic.prove)


def attained(extremum: Term, inside: Theorem) -> Theorem:
    """That a `max` or `min` over a finite set is one of its terms, given an element of the set."""
    axiom = rules.axiom(f"{extremum.op}_finite", *extremum.args, inside.conclusion.args[0])
    return rules.conjunct(rules.modus_ponens(axiom, inside), 1)
