"""Statements that something exists: guess it, and prove that the guess serves."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from proofs.fields import roots
from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.language.parser import parse
from proofs.language.sorts import INT
from proofs.language.terms import ONE, ZERO, Term, abstract, beta, instantiate, make
from proofs.search import Budget, search
from proofs.search.zeros import zeros
from proofs.tactics.algebra.conditions import from_only
from proofs.tactics.core import automatic
from proofs.tactics.core.goal import Goal, Stuck
from proofs.tactics.core.logic import detach, ground_terms, with_witness
from proofs.tactics.decide.narrative import told
from proofs.tactics.decide.polynomials import SYMBOLS, gap, sign_of
from proofs.tactics.decide.samples import plausible
from proofs.tactics.decide.solver import Solver
from proofs.tactics.decide.tidying import tidied

_MAX_GUESSES = 8


def _comparisons(goal: Goal, formula: Term, x: Term) -> Iterator[tuple[Term, Term]]:
    """Each comparison as a difference, with the variable to solve it for."""
    for term in ground_terms(formula):
        if term.op in (*SYMBOLS, "eq") and term.args[0].sort.is_number:
            yield make("sub", *term.args), x
        elif term.op == "all" and term.args[1].data.is_number:  # as for a limit
            inner = goal.fresh("y", term.args[1].data)
            yield from _comparisons(goal, beta(instantiate(term.args[1], inner)), inner)


def _by_search(goal: Goal) -> Iterator[Term]:
    """A counterexample to the opposite of a closed statement is an example of it."""
    formula, prefix = goal.formula, []
    while formula.op == "any":
        var = goal.fresh(formula.args[1].hint, formula.args[1].data)
        prefix.append((var, formula.args[0]))
        formula = beta(instantiate(formula.args[1], var))
    opposite = make("not", formula)
    for var, domain in reversed(prefix):
        opposite = make("all", domain, abstract(var, opposite))
    found = search(opposite, seed=0, budget=Budget.for_depth("quick")).counterexample
    value = next(iter(found["values"].values()), None) if found else None
    if isinstance(value, str):
        yield parse(value, sort=prefix[0][0].sort)


def _guesses(goal: Goal) -> Iterator[Term]:
    domain, body = goal.formula.args
    x = goal.fresh(body.hint, body.data)
    others = [t for t in ground_terms(goal.formula) if t.op == "var" and t.sort.fits(x.sort)]
    if not x.sort.is_number:
        yield from others
        yield from [make("set", data=INT)] if domain.op == "subsets" else ()
        for whole in domain.args if domain.op == "subsets" else ():
            yield from (whole, *(make("minus", whole, other) for other in others))
        return
    pairs = list(_comparisons(goal, beta(instantiate(body, x)), x))
    solved = [root for term, var in pairs for root in roots(term, var)]
    solved = [root for root in solved if root.free <= goal.formula.free]
    marks = [*solved, *(domain.args if domain.op in ("range", "interval") else ())]
    between = [parse("(a + b) / 2", {"a": a, "b": b}) for a, b in itertools.combinations(marks, 2)]
    for mark in (*marks, *between, ZERO, ONE, *others):
        whole = make("floor", mark) if x.sort == INT and mark.sort != INT else mark
        yield from (whole, make("add", whole, ONE), make("sub", whole, ONE))
        yield make("add", make("abs", whole), ONE)
    if not goal.formula.free:
        yield from _by_search(goal)
    yield from (root for term, var in pairs if var == x for root in zeros(term, x))


def _by_extremum(goal: Goal, solver: Solver) -> Theorem | None:
    """Over a range, an inequality holds somewhere if it does where its gap is greatest."""
    domain, body = goal.formula.args
    x = goal.fresh(body.hint, body.data)
    wanted = beta(instantiate(body, x))
    if domain.op != "range" or wanted.op not in SYMBOLS:
        return None
    greatest = make("max", domain, abstract(x, gap(wanted)))
    if not (bound := solver.attempt(goal.to(make(sign_of(wanted), greatest, ZERO)))):
        return None
    axiom = rules.axiom("max_finite", *greatest.args, domain.args[0])
    exists = rules.conjunct(detach(axiom, goal, automatic.prove), 1)

    def there(inner: Goal) -> Theorem:
        inside, attained = inner.facts[-2:]
        shown = rules.modus_ponens(rules.exhibit(goal.formula, x), inside)
        return rules.modus_ponens(shown, from_only(wanted, bound, attained))

    return told(goal, with_witness(goal, exists, x, there), "a finite extremum is attained")


def by_example(goal: Goal, solver: Solver) -> Theorem:
    domain, body = goal.formula.args
    tried: set[Term] = set()
    if found := _by_extremum(goal, solver):
        return found
    for guess in _guesses(goal):
        if guess in tried or not guess.sort.fits(body.data):
            continue
        needs = make("and", make("in", guess, domain), beta(instantiate(body, guess)))
        if not plausible(goal, needs):
            continue
        tried.add(guess)
        if shown := solver.attempt(goal.to(needs)):
            result = rules.exhibit(goal.formula, guess)
            for part in (0, 1):
                result = rules.modus_ponens(result, rules.conjunct(shown, part))
            why = f"Take {body.hint} = {tidied(guess)}."
            return told(goal, result, "by example", why, guess)
        if len(tried) == _MAX_GUESSES:
            break
    raise Stuck(goal, "no example is found")
