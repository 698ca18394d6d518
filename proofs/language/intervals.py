"""Rigorous enclosures of irrational constants, by FLINT's ball arithmetic."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from flint import arb, ctx, fmpq, fmpz_poly

# Those of symbolic.py, which builds on this module.
Atom: TypeAlias = Any
Poly: TypeAlias = Any
PRECISIONS = (64, 256, 2048)


def _enclose(value: Any) -> arb:
    if isinstance(value, int | fmpq):
        return arb(value)
    result = arb(0)
    for monomial, coefficient in value.terms.items():
        product = arb(coefficient)
        for atom in monomial:
            product *= _enclose_atom(atom, ctx.prec)
        result += product
    return result


@lru_cache(maxsize=4096)
def _enclose_atom(atom: Atom, precision: int) -> arb:
    """A ball that holds the atom. It is NaN, which decides nothing, where none is known."""
    match atom.kind:
        case "inv":
            return 1 / _enclose(atom.args[0])
        case "radical":
            radicand = _enclose(atom.args[0])
            return radicand.root(atom.args[1]) if radicand > 0 else arb.nan()
        case "pi":
            return arb.pi()
        case "exp" | "log" | "erf" | "sin" | "cos" | "floor":
            ball: arb = getattr(_enclose(atom.args[0]), atom.kind)()
            return ball
        case "max":
            ball = _enclose(atom.args[0])
            for arg in atom.args[1:]:
                ball = ball.max(_enclose(arg))
            return ball
        case "ite":
            return _enclose(atom.args[1]).union(_enclose(atom.args[2]))
        case "root":
            return real_roots(atom.args[1:])[int(atom.args[0])]
    return arb.nan()


def _balls(value: Poly) -> Iterator[arb]:
    for precision in PRECISIONS:
        with ctx.workprec(precision):
            ball = _enclose(value)
        if ball.is_finite():
            yield ball


def sign(value: Poly) -> int | None:
    """The sign of a constant, or None if every enclosure holds zero."""
    return next((1 if ball > 0 else -1 for ball in _balls(value) if not ball.contains(0)), None)


def _ends(ball: arb) -> tuple[fmpq, fmpq] | None:
    (middle, scale), (radius, radius_scale) = ball.mid().man_exp(), ball.rad().man_exp()
    if max(abs(scale), abs(radius_scale)) > 1 << 16:
        return None
    centre, spread = middle * fmpq(2) ** int(scale), radius * fmpq(2) ** int(radius_scale)
    return centre - spread, centre + spread


def bounds(value: Poly) -> tuple[fmpq, fmpq] | None:
    """Rationals on either side of a constant."""
    return next(map(_ends, _balls(value)), None)


def floor(value: Poly) -> int | None:
    for ends in map(_ends, _balls(value)):
        if ends and ends[0].floor() == ends[1].floor():
            return int(ends[0].floor())
    return None


def real_roots(coefficients: Sequence[int]) -> list[arb]:
    """Disjoint balls around the distinct real roots of an integer polynomial, in rising order."""
    poly = fmpz_poly(list(coefficients))
    if poly.degree() < 1:
        return []
    # Roots of a squarefree polynomial come isolated, and the real ones exactly real.
    roots: Any = (poly // poly.gcd(poly.derivative())).complex_roots()
    return sorted((root.real for root, _ in roots if root.imag.is_zero()), key=arb.mid)


def isolate(args: Sequence[int]) -> tuple[fmpq, fmpq]:
    """An interval that holds the root `root(*args)` and no other real root."""
    ends = _ends(real_roots(args[1:])[args[0]])
    assert ends is not None  # the coefficients have a bounded number of digits
    return ends
