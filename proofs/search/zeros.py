"""Asks sympy where a term is zero. The answers are guesses, which a proof still has to use."""

from __future__ import annotations

from fractions import Fraction
from functools import reduce
from typing import Any

from proofs.language.terms import ONE, Term, make, number
from proofs.search.sympy_terms import FUNCTIONS, expression

MAX_OPERATIONS = 40  # sympy has no limit on its work, and is quick only on small equations


def zeros(term: Term, x: Term) -> list[Term]:
    """Real solutions of `term == 0` in the variable x that the language can write."""
    import sympy

    symbols: dict[Term, Any] = {}

    def symbol_for(part: Term) -> Any:
        if part != x and not x.free.isdisjoint(part.free):
            raise NotImplementedError(part.op)
        return symbols.setdefault(part, sympy.Symbol(f"x{len(symbols)}", real=True))

    def to_term(value: Any) -> Term | None:
        if value.is_Rational:
            return number(Fraction(int(value.p), int(value.q)))
        if value.is_Symbol:
            return next(part for part, symbol in symbols.items() if symbol == value)
        args = [arg for arg in map(to_term, value.args) if arg is not None]
        if value == sympy.E or len(args) < len(value.args):
            return make("exp", ONE) if value == sympy.E else None
        if value.is_Pow and value.exp == sympy.S.Half:
            return make("sqrt", args[0])
        if value.is_Add or value.is_Mul or value.is_Pow:
            return reduce(lambda a, b: make(type(value).__name__.lower(), a, b), args)
        return make(name, *args) if (name := value.func.__name__) in FUNCTIONS else None

    try:
        unknown, side = expression(x, symbol_for), expression(term, symbol_for)
        found = sympy.solve(side, unknown) if side.count_ops() <= MAX_OPERATIONS else []
    except (NotImplementedError, TypeError):  # sympy raises the second on some symbolic powers
        return []
    return [point for point in map(to_term, found) if point is not None]
