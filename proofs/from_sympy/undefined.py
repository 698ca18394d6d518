"""Points where a statement is undefined, and sympy goes on with complex numbers or infinities."""

from collections.abc import Mapping
from typing import Any

import sympy
from sympy.logic.boolalg import BooleanFunction

from proofs.from_sympy.symbols import variables_of
from proofs.language.clauses import clauses
from proofs.language.parser import parse
from proofs.language.terms import Term
from proofs.search.sympy_terms import formula


def may_hold(relation: Any, statement: Term, values: Mapping[str, str]) -> bool:
    """Unless sympy too finds the relation false, or without a truth value, at this point."""
    bound = zip(variables_of(relation), clauses(statement)[0].bindings, strict=True)
    try:
        point = {symbol: formula(parse(values[binding.name]), {}) for symbol, binding in bound}
    except NotImplementedError:
        return True
    truth = _truth(relation, point)
    return truth is sympy.true or bool(truth.has(sympy.Rel))


def _truth(relation: Any, point: Mapping[Any, Any]) -> Any:
    if isinstance(relation, BooleanFunction):
        return relation.func(*(_truth(arg, point) for arg in relation.args))
    try:
        return relation.subs(point).doit()
    except (TypeError, ValueError, ZeroDivisionError):  # such as I < 1, Max(I, 1) and Mod(1, 0)
        return sympy.Dummy()
