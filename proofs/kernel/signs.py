"""The one check of arithmetic, for general proofs and for fixed sizes.

Polynomials are given, each with the signs that it can have. A line is a sum of products of these
and of earlier lines, and its signs follow from theirs. The given signs are impossible if the last
line multiplies out to zero, yet cannot be zero. Farkas sums, products of inequalities, multiples of
equations and sums of squares all have this form.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from flint import fmpq, fmpz

from proofs.language.symbolic import ANY, EQ, GT, LT, Number, terms_of, total

Signed = tuple[Number, int]
MAX_PRODUCTS = 200_000
_BITS = {-1: LT, 0: EQ, 1: GT}
_RATIONAL = re.compile(r"(-?[0-9]+)(?:/([1-9][0-9]*))?")


def rational(written: Any) -> fmpq:
    if type(written) is int:
        return fmpq(written)
    if not (isinstance(written, str) and (match := _RATIONAL.fullmatch(written))):
        raise ValueError('expected an integer, or a fraction such as "1/3"')
    return fmpq(fmpz(match[1]), fmpz(match[2] or 1))


def times(left: Number, right: Number) -> Number:
    if len(terms_of(left)) * len(terms_of(right)) > MAX_PRODUCTS:
        raise ValueError("a polynomial is too large to multiply out")
    return left * right


def _each(signs: int) -> list[int]:
    return [sign for sign, bit in _BITS.items() if signs & bit]


@cache
def of_product(left: int, right: int, power: int = 1) -> int:
    """The signs of x * y**power."""
    return sum({_BITS[x * y**power] for x in _each(left) for y in _each(right)})


@cache
def of_sum(left: int, right: int) -> int:
    pairs = [(x, y) for x in _each(left) for y in _each(right)]
    return ANY if (1, -1) in pairs or (-1, 1) in pairs else sum({_BITS[x or y] for x, y in pairs})


def line(entries: Sequence[Signed], written: Any) -> Signed:
    """Each term of a line is a coefficient, followed by the positions of its factors."""
    products, signs = [], EQ
    for coefficient, *factors in written:
        scale = rational(coefficient)
        own = GT if scale > 0 else LT if scale < 0 else EQ
        product: Number = scale
        for position in factors:
            if type(position) is not int or not 0 <= position < len(entries):
                raise ValueError(f"there is no factor {position!r}")
            product = times(entries[position][0], product)
        for position in set(factors):
            own = of_product(own, entries[position][1], factors.count(position))
        products.append(product)
        signs = of_sum(signs, own)
    return total(products), signs


def refute(given: Sequence[Signed], lines: Any) -> None:
    """Raises ValueError unless the lines show that the given signs cannot all be right."""
    entries = list(given)
    for written in lines:
        entries.append(line(entries, written))
    value, signs = entries[-1]
    if terms_of(value) or signs & EQ:
        raise ValueError("the last line is no contradiction")
