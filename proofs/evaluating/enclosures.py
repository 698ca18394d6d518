"""Rational bounds on exponentials and logarithms of constants, from the axioms.

exp(x) lies between 1 + x and 1 / (1 - x), which are close where x is small. Squaring leads from
there to any rational.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from proofs.evaluating.equations import shown
from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.language import intervals
from proofs.language.errors import Unknown
from proofs.language.evaluate import Evaluator
from proofs.language.symbolic import Poly
from proofs.language.terms import ZERO, Term, make, number

_LARGEST = 200  # exponent


def _around(term: Term, bits: int) -> tuple[Fraction, Fraction]:
    """Short rationals on either side of a constant, or twice the constant itself."""
    value = Evaluator(decide=None).value(term)
    ends = intervals.bounds(value) if isinstance(value, Poly) else (value, value)
    if ends is None:
        raise Unknown(f"{term} has no bounds")
    low, high = (Fraction(int(end.numerator), int(end.denominator)) for end in ends)
    step = Fraction(1, 2**bits)
    return (low, high) if low == high else ((low // step - 1) * step, (high // step + 2) * step)


def _rounded(value: Fraction, bits: int, is_up: bool) -> Fraction:
    step = Fraction(2) ** (value.numerator.bit_length() - value.denominator.bit_length() - bits)
    return (math.ceil if is_up else math.floor)(value / step) * step


def _scaled(factor: Term, term: Term, bound: Fraction, op: str) -> Theorem:
    """A bound, times a positive factor. A search in floats would miss so narrow a margin."""
    product = make(op, make("mul", factor, term), make("mul", factor, number(bound)))
    given = make("gt", factor, ZERO), make(op, term, number(bound)), make("not", product)
    return rules.arithmetic([[[1, 0, 1], [-1, 2]]], *given)


@lru_cache(maxsize=1 << 10)
def _exp(x: Fraction, bits: int) -> Theorem:
    """low <= exp(x) and exp(x) <= high."""
    if abs(x) > _LARGEST:
        raise Unknown(f"an exponent is beyond {_LARGEST}")
    term, own = make("exp", number(x)), number(x)
    if abs(x) <= Fraction(1, 2**bits):
        low, high, back = 1 + x, 1 / (1 - x), number(-x)
        facts = [rules.axiom("exp_tangent", each) for each in (own, back, ZERO)]
        facts += [rules.axiom("exp_sum", own, back), _scaled(term, make("exp", back), 1 - x, "ge")]
    else:
        half, root = _exp(x / 2, bits), make("exp", number(x / 2))
        below, above = (part.args[i].data for i, part in enumerate(half.conclusion.args))
        low, high = below**2, above**2
        facts = [half, rules.axiom("exp_sum", number(x / 2), number(x / 2))]
        facts += [_scaled(root, root, below, "ge"), _scaled(root, root, above, "le")]
    ends = (number(_rounded(end, 2 * bits + 16, end is high)) for end in (low, high))
    return shown(make("and", make("le", next(ends), term), make("le", term, next(ends))), *facts)


def enclosing(term: Term, bits: int) -> Iterator[Theorem]:
    """Facts that bound a constant to about so many bits, given bounds on its argument."""
    (argument,) = term.args
    if term.op == "sqrt":
        yield rules.axiom("square_root", argument)
        return
    exponent = argument if term.op == "exp" else term
    yield rules.axiom("exp_log" if term.op == "log" else "exp_tangent", argument)
    for end in dict.fromkeys(_around(exponent, bits)):
        yield _exp(end, bits + 4 + 2 * math.ceil(abs(end)).bit_length())
        yield rules.axiom("exp_increasing", exponent, number(end))
        yield rules.axiom("exp_increasing", number(end), exponent)
