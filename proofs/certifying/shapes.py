"""A term whose operator has no rule of its own, as a function of its closed parts."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple

from proofs.kernel.comparisons import factors
from proofs.language.domains import spelled_out
from proofs.language.operators import BINDERS
from proofs.language.terms import Term, rebuild, remembered

_DESCRIBED = ("range", "subsets", "filter")


class Shape(NamedTuple):
    """Two terms with the same key are equal if their parameters are."""

    key: Hashable
    parameters: tuple[Term, ...]


def with_parameters(term: Term, change: Callable[[Term], Term]) -> Term:
    """The term with each parameter changed, from left to right."""
    changed: Term = _fold(term, change, rebuild)
    return changed


def _fold(term: Term, at_parameter: Callable[[Term], Any], join: Callable[..., Any]) -> Any:
    def within(part: Term, under_binder: bool) -> Any:
        results = []
        for position, arg in enumerate(part.args):
            is_set_tested = part is term and term.op == "in" and position == 1
            is_described = under_binder and arg.op in _DESCRIBED
            if arg.loose or not _is_comparable(arg) or is_set_tested or is_described:
                results.append(within(arg, under_binder or arg.op == "lambda"))
            else:
                results.append(at_parameter(arg))
        return join(part, results)

    return within(term, term.op in BINDERS)


def _is_comparable(term: Term) -> bool:
    return term.sort.kind not in ("function", "domain", "family") and not term.sort.holds_functions


_keys: dict[Hashable, int] = {}  # a nested key is slow to hash


@remembered
def shape(term: Term) -> Shape:
    parameters: list[Term] = []

    def hole(parameter: Term) -> str:
        parameters.append(parameter)
        return "number" if parameter.sort.is_number else str(parameter.sort)

    key = _fold(term, hole, lambda part, args: (part.op, part.data, *args))
    return Shape(_keys.setdefault(key, len(_keys)), tuple(parameters))


@remembered
def unknowns(term: Term) -> tuple[Term, ...]:
    """The outermost parts of a number that are not arithmetic."""
    parts = term.args if term.op in ("number", "add", "sub", "neg") else factors(term)
    if parts is None:
        return (term,)
    return tuple(dict.fromkeys(leaf for part in dict.fromkeys(parts) for leaf in unknowns(part)))


def is_opaque(term: Term) -> bool:
    """Whether only congruence says anything of the term, or says it soonest."""
    if term.op == "in":
        return spelled_out(term) is None
    return term.op in _OPAQUE


_OPAQUE = {"apply", "call", "item", "len", "rank", "root", "sum", "max", "min", "sup", "inf"}
_OPAQUE |= {"div", "pow", "sqrt", "exp", "log", "erf", "factorial", "binomial"}
_OPAQUE |= {"floor", "ceil", "whole", "prod", "gcd", "sin", "cos", "pi"}


def _inner(term: Term) -> Iterator[Term]:
    if term.op in ("eq", "lt", "le", "gt", "ge"):
        yield from term.args
    elif is_opaque(term) or (term.sort.kind == "set" and term.op != "ite"):
        yield from shape(term).parameters
        yield from term.args[1:] if term.op == "in" and term.args[1].op == "ite" else ()


@remembered
def parts(term: Term) -> tuple[Term, ...]:
    """The term, or its unknowns, and all that the value of these hangs on by congruence."""
    if term.sort.is_number and (leaves := unknowns(term)) != (term,):
        return tuple(dict.fromkeys(part for leaf in leaves for part in parts(leaf)))
    return tuple(dict.fromkeys([*(part for arg in _inner(term) for part in parts(arg)), term]))
