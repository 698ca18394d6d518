"""Terms to sympy's expressions. What sympy makes of them is only ever a guess."""

import operator
from collections.abc import Callable
from typing import Any

from proofs.language.terms import Term

FUNCTIONS = ("exp", "log", "sqrt", "erf")
_ARITHMETIC = {"div": "truediv", **{op: op for op in ("add", "sub", "mul", "pow", "neg")}}


def expression(term: Term, leaf: Callable[[Term], Any]) -> Any:
    """`leaf` stands in for, or refuses, each part that is not arithmetic or one of FUNCTIONS."""
    import sympy

    if term.op == "number":
        return sympy.Rational(term.data.numerator, term.data.denominator)
    if term.op in _ARITHMETIC:
        function = getattr(operator, _ARITHMETIC[term.op])
    elif term.op in FUNCTIONS:
        function = getattr(sympy, term.op)
    else:
        return leaf(term)
    return function(*(expression(arg, leaf) for arg in term.args))
