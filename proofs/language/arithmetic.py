"""The operators on numbers that are not defined everywhere, and those with a limit on size."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable

from flint import fmpq

from proofs.language import intervals
from proofs.language.errors import Undefined, Unknown
from proofs.language.symbolic import (
    EQ,
    GE,
    GT,
    NE,
    Number,
    Poly,
    Truth,
    apply,
    compare,
    operation,
    terms_of,
)
from proofs.language.values import MAX_BITS, MAX_DEGREE, key

# Records a condition for being defined, or raises Undefined with the reason if it plainly fails.
Require = Callable[[Truth, str], None]
_MAX_TERMS = 20_000


def _within(bits: int) -> None:
    if bits > MAX_BITS:
        raise Unknown(f"a number has more than {MAX_BITS} bits")


def product(factors: Iterable[Number]) -> Number:
    result: Number = 1
    for factor in factors:
        if len(terms_of(result)) * len(terms_of(factor)) > _MAX_TERMS:
            raise Unknown("a product is too large to expand")
        result = result * factor
        _within(max((fmpq(c).height_bits() for c in terms_of(result).values()), default=0))
    return result


def divide(require: Require, x: Number, y: Number) -> Number:
    if type(x) is int and type(y) is int and y:
        return fmpq(x, y)
    if not isinstance(y, Poly) and y:
        return x * (1 / fmpq(y)) if isinstance(x, Poly) else fmpq(x) / y
    require(compare(y, NE), "division by zero")
    return x * apply("inv", y)


def power(require: Require, x: Number, y: Number) -> Number:
    if isinstance(y, Poly):
        if compare(x, GT) is not True:
            raise Unknown("an irrational or unknown power of a number that may not be positive")
        return apply("exp", y * apply("log", x))
    if y < 0:
        return divide(require, 1, power(require, x, -y))
    top, bottom = int(y.numerator), int(y.denominator)
    if bottom > 1:
        require(compare(x, GE), "a fractional power of a negative number")
        if bottom > MAX_DEGREE:
            return 0 if x == 0 else _by_logarithm(x, y)
        x = apply("radical", x, bottom)
    if not isinstance(x, Poly):
        _within(top * (fmpq(x).height_bits() - 1))
        return x ** (top if abs(x) not in (0, 1) or top < 2 else 2 + top % 2)
    if top > MAX_DEGREE or math.comb(len(x.terms) + top - 1, top) > _MAX_TERMS:
        return _by_logarithm(x, top)
    result: Number = 1
    for _ in range(top):
        result = result * x
    return result


def _by_logarithm(x: Number, y: Number) -> Number:
    if compare(x, GT) is not True:
        raise Unknown("a power is too large to expand")
    return apply("exp", y * apply("log", x))


def sqrt(require: Require, x: Number) -> Number:
    require(compare(x, GE), "the square root of a negative number")
    return apply("radical", x, 2)


def log(require: Require, x: Number) -> Number:
    require(compare(x, GT), "the logarithm of a number that is not positive")
    return apply("log", x)


def whole(require: Require, x: Number) -> Number:
    if type(x) is int:
        return x
    require(compare(x - apply("floor", x), EQ), "a number that must be an integer is not")
    return x


def factorial(require: Require, n: Number) -> Number:
    count = key(n)
    require(count >= 0, "the factorial of a negative number")
    _within(count * count.bit_length())
    return math.factorial(count)


def binomial(require: Require, n: Number, k: Number) -> Number:
    top, bottom = key(n), key(k)
    require(top >= 0, "a binomial coefficient of a negative number")
    if not 0 <= bottom <= top:
        return 0
    _within(min(bottom, top - bottom) * top.bit_length())
    return math.comb(top, bottom)


def root(require: Require, index: int, *coefficients: int) -> Number:
    if len(coefficients) > MAX_DEGREE:
        raise Unknown(f"a polynomial has a degree above {MAX_DEGREE}")
    if not 0 <= index < len(intervals.real_roots(coefficients)):
        raise Undefined("the polynomial has no real root of this index")
    return operation("root", index, *coefficients)


PARTIAL: dict[str, Callable[..., Number]] = {
    "div": divide,
    "pow": power,
    "sqrt": sqrt,
    "log": log,
    "whole": whole,
    "factorial": factorial,
    "binomial": binomial,
    "root": root,
}
