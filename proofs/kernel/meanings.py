"""What defines each operator that is neither a connective nor an operation of a ring."""

from functools import cache

from proofs.kernel.errors import Rejected
from proofs.language.parser import parse
from proofs.language.sorts import Sort
from proofs.language.terms import Term, conjunction, make, number, substitute, variable

# Of a term t with the arguments x, y and z.
MEANINGS = {
    "ite": "t == y if x else t == z",
    "abs": "t == x if x >= 0 else t == -x",
    "larger": "t == y if x < y else t == x",
    "smaller": "t == x if x < y else t == y",
    "div": "implies(y != 0, t * y == x)",
    "floor": "t <= x < t + 1",
    "whole": "t <= x < t + 1",
    "ceil": "t - 1 < x <= t",
    "subset": "t == all(e in y for e in x)",
    "eq": "t == (x <= y and y <= x)",  # of sets
}


@cache
def _schema(op: str, *sorts: Sort) -> tuple[list[Term], Term]:
    scope = {name: variable(name, sort) for name, sort in zip("txyz", sorts, strict=False)}
    return list(scope.values()), parse(MEANINGS[op], scope)


def has_meaning(term: Term) -> bool:
    return term.op in MEANINGS and (term.op != "eq" or term.args[0].sort.kind == "set")


def meaning(term: Term) -> Term:
    if term.op == "item":  # `[a, b][i]` is a if i is 0, and b if i is 1
        index, *entries = term.args
        cases = ((make("eq", index, number(k)), make("eq", term, x)) for k, x in enumerate(entries))
        return conjunction(make("implies", *case) for case in cases)
    if not has_meaning(term):
        raise Rejected(f"nothing defines {term}")
    parts = term, *term.args
    free, formula = _schema(term.op, *(part.sort for part in parts))
    return substitute(formula, dict(zip(free, parts, strict=True)))
