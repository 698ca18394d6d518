"""Derivatives agree with difference quotients, wherever the kernel says that they exist."""

from fractions import Fraction

import pytest

from proofs.kernel import calculus
from proofs.kernel.calculus import derivative
from proofs.language.terms import make, number, substitute, subterms
from tests.proofs.kernel.model import truths
from tests.proofs.random_statements import VARIABLES, Draw, read

X = VARIABLES["x"]
SMOOTH = {
    "r": """x; ($r + $r); ($r - $r); (-$r); ($r * $r); ($r / $r); $r**3; $r**1; $r**0; $r**-2;
        $r**(1/2); $r**%r; exp($r / 4); log($r); sqrt($r); sin($r); cos($r)"""
}


def test_derivatives_agree_with_difference_quotients():
    draw, step, confirmed, seen = Draw(2), number(Fraction(1, 10**30)), 0, set()
    for _ in range(200):
        term = read(draw.text("r", draw.randint(1, 3), SMOOTH, {"r": "xxxy"}))
        slope, condition = derivative(term, X)
        points = [draw.point() for _ in range(3)]
        points = [p for p, holds in zip(points, truths(condition, points), strict=True) if holds]
        for side in ("add", "sub"):
            moved = make(side, X, step)
            rise = make("sub", substitute(term, {X: moved}), term)
            error = make("sub", make("div", rise, make("sub", moved, X)), slope)
            found = truths(make("lt", make("abs", error), read("1e-12")), points)
            assert False not in found, f"the derivative of {term} is not {slope}"
            confirmed += found.count(True)
            seen |= {part.op for part in subterms(term) if X.data in part.free and True in found}
    assert confirmed >= 600
    assert seen >= calculus._CHAIN_RULE.keys()


@pytest.mark.parametrize("text", ["1 / x", "x**-1", "sqrt(x)", "log(x)", "x**(1/2)", "sqrt(x**2)"])
def test_no_derivative_is_claimed_at_a_pole_or_a_corner(text):
    _, condition = derivative(read(text), X)
    assert truths(condition, [{"x": 0}, {"x": 1}]) == [False, True]
