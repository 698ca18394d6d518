"""That a quotient is an integer: by remainders for a polynomial, and by induction for powers."""

from __future__ import annotations

import math
from functools import partial

from proofs.fields import roots
from proofs.kernel import algebra, rules
from proofs.kernel.rules import Theorem
from proofs.language.sorts import INT
from proofs.language.terms import ONE, ZERO, Term, beta, bind, instantiate, make, number
from proofs.oracle.rule import smt
from proofs.tactics.algebra.conditions import from_only
from proofs.tactics.algebra.equations import in_arithmetic
from proofs.tactics.core import automatic
from proofs.tactics.core.automatic import GLANCE
from proofs.tactics.core.goal import Goal, Prover, Stuck
from proofs.tactics.core.logic import after_rewriting, detach, with_witness
from proofs.tactics.core.matching import simplified
from proofs.tactics.decide.arithmetic import by_z3
from proofs.tactics.decide.induction import on_some_variable
from proofs.tactics.decide.links import back
from proofs.tactics.decide.narrative import told
from proofs.tactics.decide.solver import Solver

_MAX_DIVISOR = 120
_INTEGERS = make("integers")


def quotient(goal: Goal) -> Term | None:
    """The x of `x in integers`, or of `any(c * m == c * x for m in integers)`."""
    op, args = goal.formula.op, goal.formula.args
    if op == "in" and args[1] == _INTEGERS:
        return args[0]
    if op != "any" or args[1].data != INT:
        return None
    m = goal.fresh("m", INT)
    body = beta(instantiate(args[1], m))
    if body.op != "eq" or not body.args[0].sort.is_number:
        return None
    return next(map(simplified, roots(make("sub", *body.args), m)), None)


def _is_whole(goal: Goal, value: Term) -> Goal:
    m = goal.fresh("m", INT)
    return goal.to(bind("any", m, _INTEGERS, make("eq", m, value)))


def _exhibited(goal: Goal, witness: Term) -> Theorem:
    inside = detach(rules.exhibit(goal.formula, witness), goal, automatic.prove)
    return detach(inside, goal, partial(by_z3, effort=GLANCE))


def _named(goal: Goal, existence: Theorem, use: Prover) -> Theorem:
    return with_witness(goal, existence, goal.fresh("m", INT), use)


def _last_witness(goal: Goal) -> Term:
    return goal.facts[-2].conclusion.args[0]


def _by_remainders(goal: Goal, value: Term, n: Term) -> Theorem:
    divisor = math.lcm(*(c.denominator for c in algebra.polynomial(value).values()))
    if divisor > _MAX_DIVISOR:
        raise Stuck(goal, f"the divisor is above {_MAX_DIVISOR}")
    multiple = make("mul", number(divisor), make("floor", make("div", n, number(divisor))))
    cases = [make("eq", n, make("add", multiple, number(rest))) for rest in range(divisor)]
    shown = []
    for case in cases:
        there = simplified(in_arithmetic(value, {n: case.args[1]}))
        if there.sort != INT:
            raise Stuck(goal, f"it is not shown where {case}")
        found = after_rewriting(
            goal.alone(goal.formula), rules.assume(case), partial(_exhibited, witness=there)
        )
        shown.append(rules.discharge(case, found))
    covered = from_only(make("or", *cases))
    whole = smt(goal.formula, "nlsat", automatic.THOROUGH, covered, *shown)
    return told(goal, whole, "remainders", f"Take each remainder of {n} by {divisor}.")


def _step(
    value: Term,
    solver: Solver,
    n: Term,
    informed: Goal,
    plain: Goal,
    known: Theorem,
    equations: list[Theorem],
) -> Theorem:
    """The value is a whole multiple of the one before, and a rest with one power fewer."""
    values = {fact.conclusion.args[0]: fact.conclusion.args[1] for fact in equations}
    atom, linked = next(iter(values.items()))
    weight = simplified(in_arithmetic(linked, {algebra.normal_form(back(atom, n)): ONE}))
    after = in_arithmetic(algebra.normal_form(value), values)
    rest = simplified(make("sub", after, make("mul", weight, back(value, n))))
    if weight.sort != INT:
        raise Stuck(plain, "the step is not shown")
    more = solver(_is_whole(plain, rest))

    def joined(first: Goal) -> Theorem:
        earlier = make("mul", weight, _last_witness(first))
        return _named(first, more, lambda g: _exhibited(g, make("add", earlier, _last_witness(g))))

    return _named(informed, known, joined)


def _whole(goal: Goal, value: Term, solver: Solver) -> Theorem:
    atoms = algebra.leaves(value)
    if value.sort == INT:
        return _exhibited(goal, value)
    if len(atoms) == 1 and atoms[0].op == "var" and atoms[0].sort == INT:
        return _by_remainders(goal, value, atoms[0])
    return on_some_variable(goal, solver, lambda n: partial(_step, value, solver, n), (0,))


def by_divisibility(goal: Goal, solver: Solver) -> Theorem:
    value = simplified(quotient(goal) or ZERO)
    whole = _whole(_is_whole(goal, value), value, solver)

    def finish(inner: Goal) -> Theorem:
        if inner.formula.op == "any":
            return _exhibited(inner, _last_witness(inner))
        return by_z3(inner, GLANCE)

    return _named(goal, whole, finish)
