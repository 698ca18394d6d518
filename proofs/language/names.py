"""Matches the names that an author passes as keywords to the variables of a term."""

from collections.abc import Collection

from proofs.language.syntax import folded
from proofs.language.terms import Term, remembered


def meant(keyword: str, names: Collection[str]) -> str:
    """The name that a keyword argument stands for, if it is none of them as it arrived."""
    alike = [name for name in names if folded(name) == keyword]
    return alike[0] if len(set(alike)) == 1 else keyword


@remembered
def bound_names(term: Term) -> frozenset[str]:
    """The names of the variables that a term binds, also within its definitions."""
    parts = [*term.args, term.data.value] if term.op == "call" else term.args
    return frozenset([term.hint] * (term.op == "lambda")).union(*map(bound_names, parts))
