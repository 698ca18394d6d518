"""Terms to sympy's expressions. No verdict rests on what sympy makes of them."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

from proofs.language.terms import Term

FUNCTIONS = ("exp", "log", "sqrt", "erf", "sin", "cos")
_ARITHMETIC = {"div": "truediv", **{op: op for op in ("add", "sub", "mul", "pow", "neg")}}
_RELATIONS = ("lt", "le", "eq", "ne", "ge", "gt")


def expression(term: Term, leaf: Callable[[Term], Any]) -> Any:
    """`leaf` stands in for, or refuses, each part that is not arithmetic or one of FUNCTIONS."""
    import sympy

    if term.op == "number":
        return sympy.Rational(term.data.numerator, term.data.denominator)
    if term.op == "pi":
        return sympy.pi
    if term.op in _ARITHMETIC:
        function = getattr(operator, _ARITHMETIC[term.op])
    elif term.op in FUNCTIONS:
        function = getattr(sympy, term.op)
    else:
        return leaf(term)
    return function(*(expression(arg, leaf) for arg in term.args))


def formula(term: Term, symbols: Mapping[Term, Any]) -> Any:
    """An expression in these variables, which may also choose by comparisons."""
    import sympy

    def leaf(part: Term) -> Any:
        if part in symbols:
            return symbols[part]
        if part.op != "ite" and part.op not in _RELATIONS:
            raise NotImplementedError(part.op)
        args = [expression(arg, leaf) for arg in part.args]
        if part.op == "ite":
            return sympy.Piecewise((args[1], args[0]), (args[2], True))
        return sympy.Rel(*args, part.op)

    return expression(term, leaf)
