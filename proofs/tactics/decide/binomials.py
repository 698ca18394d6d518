"""Definite sums: by a recurrence, and in closed form where the binomial theorem gives one."""

from __future__ import annotations

from fractions import Fraction

from proofs.fields import power, product, total
from proofs.kernel import algebra, rules
from proofs.kernel.errors import Rejected
from proofs.kernel.rules import Theorem
from proofs.language.sorts import INT
from proofs.language.terms import ONE, ZERO, Term, bind, make, number
from proofs.tactics.algebra.conditions import plus
from proofs.tactics.algebra.identities import equate
from proofs.tactics.algebra.reductions import MAX_SHIFT
from proofs.tactics.core import automatic
from proofs.tactics.core.automatic import by_linearity
from proofs.tactics.core.goal import Goal
from proofs.tactics.core.logic import detach, replaced
from proofs.tactics.core.matching import difference, simplified
from proofs.tactics.decide.laws import is_power
from proofs.tactics.decide.narrative import block, told
from proofs.tactics.decide.range_sums import opened, rewritten_right
from proofs.tactics.sums.recurrences import zeilberger

_MAX_DEGREE = 4  # of a polynomial beside a binomial coefficient


def lowered_by(term: Term) -> int:
    """For a power of a number such as 2**(n - 3), the 3. Otherwise 0."""
    if not (is_power(term) and term.args[0].op == "number" and term.args[0].data):
        return 0
    shift = -int(algebra.polynomial(term.args[1]).get(frozenset(), 0))
    return shift if 0 < shift < MAX_SHIFT else 0


def plain_power(goal: Goal, term: Term) -> Theorem | None:
    """2**(n - 3) as 2**n / 8."""
    if not (shift := lowered_by(term)):
        return None
    base, exponent = term.args
    value = make("mul", number(base.data**-shift), make("pow", base, plus(exponent, shift)))
    return equate(goal.to(make("eq", term, value)))


def by_recurrence(goal: Goal, n: Term) -> Theorem:
    return zeilberger()(goal.naming("n", n))


def _stirling(degree: int) -> list[int]:
    """The coefficients of k**degree in the falling powers of k."""
    row = [1]
    for _ in range(degree):
        row = [j * a + b for j, (a, b) in enumerate(zip([*row, 0], [0, *row], strict=True))]
    return row


def _value(atoms: dict[Term, int], k: Term, n: Term) -> Term:
    """The sum over k of k**d * binomial(n, k) * x**k * y**(n - k), from its factors."""
    degree, constants, bases = atoms.pop(k, 0), [], {True: [ONE], False: [ONE]}
    if atoms.pop(algebra.normal_form(make("binomial", n, k)), 0) != 1 or degree > _MAX_DEGREE:
        raise Rejected("it is no binomial sum")
    for factor, times in atoms.items():
        atom, count = (factor.args[1], -times) if factor.op == "div" else (factor, times)
        base, exponent = atom.args if atom.op == "pow" else (atom, ZERO)
        slope = algebra.polynomial(exponent).get(frozenset([(k, 1)]), Fraction(0))
        index = k if slope > 0 else make("sub", n, k)
        rest = simplified(make("sub", exponent, make("mul", number(abs(slope)), index)))
        if k.data in base.free | rest.free or not slope or slope.denominator > 1:
            raise Rejected("it is no binomial sum")
        bases[slope > 0].append(power(base, count * abs(int(slope))))
        constants += [power(make("pow", base, rest), count)] * (rest != ZERO)
    x, parts = simplified(product(bases[True])), []
    both = simplified(make("add", x, product(bases[False])))
    for j, count in enumerate(_stirling(degree)):
        lower = plus(n, -j)
        if j and not (both.op == "number" and both.data):  # 0**-1 has no value
            lower = make("larger", lower, ZERO)
        falling = (plus(n, -i) for i in range(j))
        last = ONE if both == ONE else make("pow", both, lower)
        parts += [product([number(count), *falling, power(x, j), last])] * bool(count)
    return product([*constants, total(parts)])


def _proved(goal: Goal, equation: Term, n: Term) -> Theorem:
    """With a plain variable for n, the induction meets no fact on sets or on other variables."""
    size = next((atom for atom in algebra.leaves(n) if atom.op in ("var", "len")), n)
    if (offset := difference(n, size)) is None or size.op == "number":
        return told(goal, by_recurrence(goal.to(equation), size), "creative telescoping")
    m, naturals = goal.fresh("m", INT), make("naturals")
    general = replaced(equation, size, plus(m, -offset))
    general = algebra.normal_form(general) if offset else general
    if not (shown := goal.cache.get(key := ("binomial", bind("all", m, naturals, general)))):
        numeric = (f for f in goal.facts if f.conclusion.free <= general.free)
        inner = goal.alone(general, *numeric).assuming(make("in", m, naturals))
        shown = told(goal, by_recurrence(inner, m), "creative telescoping")
        shown = block(goal, rules.generalise(m, naturals, shown))
        goal.cache[key] = None if shown.hypotheses else shown
    at_n = detach(rules.specialise(shown, n), goal, automatic.prove)
    return at_n if at_n.conclusion == equation else by_linearity(goal, equation, at_n)


def binomial_theorem(goal: Goal, sum_: Term) -> Theorem | None:
    _, k, term = opened(goal, sum_)
    start, stop = sum_.args[0].args
    n, parts, equations = plus(stop, -1), [], []
    for monomial, weight in algebra.polynomial(term).items() if start == ZERO else ():
        varying = frozenset(pair for pair in monomial if k.data in pair[0].free)
        summand = algebra.expression({varying: Fraction(1)})
        part = bind("sum", k, make("range", ZERO, make("add", n, ONE)), summand)
        equations.append(make("eq", part, _value(dict(varying), k, n)))
        parts.append(product([algebra.expression({monomial - varying: weight}), part]))
    if not parts:
        return None
    shown = by_linearity(goal, make("eq", sum_, total(parts)))
    for equation in dict.fromkeys(equations):
        shown = rewritten_right(shown, _proved(goal, equation, n))
    return told(goal, shown, "the binomial theorem")
