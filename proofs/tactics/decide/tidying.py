"""Normal forms as one would write them: `n - 1` for `-1 + n`, and `x/y**2` for `x*(1/y*(1/y))`."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction

from proofs.fields import power, product, quotient
from proofs.language.terms import ONE, ZERO, Term, make, number, rebuild


def _factors(term: Term) -> list[Term]:
    return [f for arg in term.args for f in _factors(arg)] if term.op == "mul" else [term]


def _signed_terms(term: Term) -> list[tuple[bool, Term]]:
    """The terms of a sum, each with whether it is subtracted."""
    if term.op == "add":
        return [pair for arg in term.args for pair in _signed_terms(arg)]
    if term.op == "number":
        return [(term.data < 0, number(-term.data) if term.data < 0 else term)] * (term != ZERO)
    if term.op != "mul":
        return [(False, tidied(term))]
    weight, above, below = Fraction(1), Counter[Term](), Counter[Term]()
    for factor in _factors(term):
        if factor.op == "number":
            weight *= factor.data
        elif factor.op == "div" and factor.args[0] == ONE:
            below[tidied(factor.args[1])] += 1
        else:
            above[tidied(factor)] += 1
    top, bottom = (
        product([number(abs(scale)), *(power(*pair) for pair in side.items())])
        for scale, side in ((weight.numerator, above), (weight.denominator, below))
    )
    return [(weight < 0, quotient(top, bottom))] * bool(weight)


def _plainer(term: Term) -> Term:
    """Without `x - 0`, `x - -2` and `1**2`, which putting in a value leaves."""
    if term.op == "sub" and term.args[1].op == "number" and term.args[1].data <= 0:
        return tidied(make("add", term.args[0], number(-term.args[1].data)))
    return ONE if term.op == "pow" and term.args[0] == ONE else term


def tidied(term: Term) -> Term:
    """An equal term, for the outline only."""
    if term.op == "sum" and term.args[1].args[0] == ZERO:
        return ZERO
    if term.op not in ("add", "mul"):
        return _plainer(rebuild(term, map(tidied, term.args)))
    parts = _signed_terms(term)
    if len(numbers := [pair for pair in parts if pair[1].op == "number"]) > 1:
        constant = sum(-part.data if subtracted else part.data for subtracted, part in numbers)
        parts = [pair for pair in parts if pair not in numbers] + _signed_terms(number(constant))
    parts = parts or [(False, ZERO)]
    if parts[0][0]:
        parts.sort(key=lambda pair: pair[0])
    result = make("neg", parts[0][1]) if parts[0][0] else parts[0][1]
    for subtracted, part in parts[1:]:
        result = make("sub" if subtracted else "add", result, part)
    return result
