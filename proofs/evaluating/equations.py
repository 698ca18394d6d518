"""Derived rules for chains of equations between terms of any sort."""

from collections.abc import Sequence

from proofs.certifying.derivations import derived
from proofs.kernel import rules
from proofs.kernel.rules import Theorem
from proofs.language.errors import Unknown
from proofs.language.sorts import INT, REAL
from proofs.language.terms import Term, abstract, fresh, make, rebuild


def shown(formula: Term, *premises: Theorem) -> Theorem:
    if (found := derived(formula, premises)) is None:
        raise Unknown(f"no derivation is found of {formula}")
    return found


def right(equation: Theorem) -> Term:
    return equation.conclusion.args[1]


def _hole(equation: Theorem) -> Term:
    sorts = [side.sort for side in equation.conclusion.args]
    return fresh("x", REAL if REAL in sorts else sorts[0])


def then(first: Theorem, second: Theorem) -> Theorem:
    """a == c, from a == b and b == c."""
    if right(first) == right(second):
        return first
    start, hole = first.conclusion.args[0], _hole(second)
    if start == right(first):
        return second
    return rules.rewrite(second, abstract(hole, make("eq", start, hole)), first)


def with_argument(whole: Theorem, position: int, part: Theorem) -> Theorem:
    """The equation `whole`, with an argument of its right side rewritten by `part`."""
    (start, term), (old, new) = whole.conclusion.args, part.conclusion.args
    if old == new or (old.sort == INT and new.sort == REAL):  # an integer may be needed there
        return whole
    hole = _hole(part)
    args = [hole if i == position else arg for i, arg in enumerate(term.args)]
    return rules.rewrite(part, abstract(hole, make("eq", start, rebuild(term, args))), whole)


def joined(op: str, parts: Sequence[Term], empty: Term) -> Term:
    if len(parts) <= 1:
        return parts[0] if parts else empty
    half = len(parts) // 2
    return make(op, joined(op, parts[:half], empty), joined(op, parts[half:], empty))
