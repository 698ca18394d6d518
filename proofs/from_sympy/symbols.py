"""sympy's symbols as variables: a name for each, and a quantifier from its assumptions."""

import keyword
from collections.abc import Collection
from typing import Any

import sympy

from proofs.language.errors import InputError
from proofs.language.parser import BUILT_IN, parse
from proofs.language.sorts import INT, REAL
from proofs.language.syntax import composed, folded, printable
from proofs.language.terms import Term, bind, conjunction, make, variable

_MAX_NAME = 60
_PRIME = "x >= 2 and all(x/d not in integers for d in range(2, x))"
_COMPOSITE = "x >= 4 and any(x/d in integers for d in range(2, x))"
# The stronger come first, so that what they imply need not be said.
_CONDITIONS = {
    ("zero", True): "x == 0",
    ("prime", True): _PRIME,
    ("composite", True): _COMPOSITE,
    ("positive", True): "x > 0",
    ("negative", True): "x < 0",
    ("nonnegative", True): "x >= 0",
    ("nonpositive", True): "x <= 0",
    ("even", True): "x/2 in integers",
    ("odd", True): "(x - 1)/2 in integers",
    ("integer", False): "x not in integers",
    ("nonzero", True): "x != 0",
}


def shown(part: Any) -> str:
    """A part of an expression, fit for a message."""
    text = printable(str(part).replace("\n", " "))
    return text if len(text) <= 80 else f"{text[:77]}..."


def _spelled(name: str) -> str:
    """The nearest thing to this name that the parser reads as one name."""

    def is_letter(char: str) -> bool:
        return char.isalnum() and f"_{char}".isidentifier()  # `·` is no letter: it multiplies

    text = "".join(c if is_letter(c) else folded(c) for c in composed(name)[:_MAX_NAME])
    words = "".join(c if is_letter(c) else " " for c in text).split()
    text = composed("_".join(words))
    return text if text.isidentifier() else f"x{text}"


def unused_name(symbol: Any, taken: Collection[str]) -> str:
    name = _spelled(symbol.name)
    while name in taken or name in BUILT_IN or keyword.iskeyword(folded(name)):
        name += "_"
    return name


def variables_of(relation: Any) -> dict[Any, Term]:
    """A variable for each free symbol, in the order of their names."""
    named: dict[str, Any] = {}
    for symbol in relation.atoms(sympy.Symbol) - relation.atoms(sympy.Dummy):
        if named.setdefault(symbol.name, symbol) != symbol:
            raise InputError(
                f"two symbols are called {shown(symbol)}, and differ in their assumptions: "
                "use one of them throughout, or rename one"
            )

    def order(symbol: Any) -> tuple[bool, int, str]:  # a name that can be kept is kept
        renamed = unused_name(symbol, ()) != symbol.name
        return renamed, getattr(symbol, "dummy_index", -1), symbol.name

    free = [symbol for symbol in relation.free_symbols if isinstance(symbol, sympy.Symbol)]
    names: dict[str, Any] = {}
    for symbol in sorted(free, key=order):
        names[unused_name(symbol, names)] = symbol
    return {s: variable(name, INT if s.is_integer else REAL) for name, s in sorted(names.items())}


def need_real(symbol: Any) -> None:
    if not symbol.is_real:
        other = "infinite" if symbol.is_extended_real else "complex"
        raise InputError(
            f"{shown(symbol)} is not known to be real, so to sympy it may be {other}: "
            "make the symbol with real=True, positive=True or integer=True"
        )


def quantified(symbol: Any, var: Term, body: Term) -> Term:
    """That the body holds at each value that the symbol's assumptions allow, and at no other."""
    facts = symbol.assumptions0
    domain, said = "reals", {"real": True}
    if symbol.is_integer:
        domain, said = "integers", {"integer": True}
        if symbol.is_nonnegative:
            domain, said = "naturals", {"integer": True, "nonnegative": True}

    def unsaid() -> set[tuple[str, bool]]:
        return set(facts.items() - sympy.Symbol("x", **said).assumptions0.items())

    conditions = []
    for (name, value), condition in _CONDITIONS.items():
        if (name, value) in unsaid():
            said[name] = value
            conditions.append(parse(condition, {"x": var}))
    if left := unsaid():
        listed = ", ".join(f"{name}={value}" for name, value in sorted(left))
        raise InputError(
            f"a statement cannot say what is assumed of {shown(symbol)}: {shown(listed)}. "
            "Leave that out: what is proved without it holds with it too"
        )
    guarded = make("implies", conjunction(conditions), body) if conditions else body
    return bind("all", var, make(domain), guarded)
