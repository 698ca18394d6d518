"""Comparisons of numbers, as polynomials with signs. What is not arithmetic is an unknown."""

from functools import reduce

from flint import fmpq

from proofs.kernel.algebra import exponent, fingerprint
from proofs.kernel.signs import Signed, times
from proofs.language.sorts import INT
from proofs.language.symbolic import ANY, EQ, GE, GT, LE, LT, NE, Number, lift, unknown
from proofs.language.terms import ONE, Term, make, number, remembered

SIGNS = {"lt": LT, "le": LE, "eq": EQ, "ne": NE, "ge": GE, "gt": GT}


def factors(term: Term) -> list[Term] | None:
    """Terms whose product is this one. A reciprocal has none."""
    power = exponent(term)
    if term.op == "mul":
        return list(term.args)
    if term.op == "div" and term.args[0] != ONE:
        return [term.args[0], make("div", ONE, term.args[1])]
    if power is not None and power < 0:
        return [make("div", ONE, make("pow", term.args[0], number(-power)))]
    return None if power is None else [term.args[0]] * power


@remembered
def polynomial(term: Term) -> Number:
    match term.op:
        case "number":
            return fmpq(term.data.numerator, term.data.denominator)
        case "add":
            return polynomial(term.args[0]) + polynomial(term.args[1])
        case "sub":
            return polynomial(term.args[0]) - polynomial(term.args[1])
        case "neg":
            return -polynomial(term.args[0])
    if (parts := factors(term)) is not None:
        return reduce(times, map(polynomial, parts), polynomial(ONE))
    return lift(unknown(fingerprint(term)))


@remembered
def signed(term: Term) -> Signed:
    """What a comparison or its negation says of left - right. A number says nothing of itself."""
    if term.sort.is_number:
        return polynomial(term), ANY
    comparison = term.args[0] if term.op == "not" else term
    if comparison.op not in SIGNS or not comparison.args[0].sort.is_number:
        raise ValueError(f"{term} is no comparison of numbers")
    left, right = comparison.args
    value = polynomial(left) - polynomial(right)
    signs = SIGNS[comparison.op] ^ (ANY if term.op == "not" else 0)
    if left.sort == right.sort == INT and signs in (LT, GT):  # integers are at least 1 apart
        return (value + 1, LE) if signs == LT else (value - 1, GE)
    return value, signs
