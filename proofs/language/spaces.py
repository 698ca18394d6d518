"""The domains of functions, which the logic does not see.

In the logic a function is total, and `f in functions(D, E)` speaks only of its values on D. In a
statement, a variable has the domain that it was bound with, and belongs to no space of functions
on another. This module writes that condition into the term, so that the evaluator, the kernel and
the exports all judge the same formula. A lambda has no domain of its own, and fits any.
"""

from collections.abc import Mapping

from proofs.language.domains import base, member
from proofs.language.errors import SortError
from proofs.language.operators import BINDERS
from proofs.language.terms import (
    FALSE,
    TRUE,
    Term,
    abstract,
    beta,
    bind,
    called,
    conjunction,
    expansion,
    fresh,
    make,
    opened,
    rebuild,
    remembered,
    shift,
    subterms,
)

Spaces = Mapping[Term, Term]  # what each variable ranges over
SPACES = ("simplex", "functions", "tuples")
_ANYWHERE = TRUE  # in place of a space, for the parameter of a lambda
_ALWAYS_DEFINED = ("var", "number", "add", "sub", "mul", "neg", "range", "set", "subsets", "len")


def softmax_indices(function: Term) -> Term | None:
    """The index set of what was written as a softmax, and still has its form."""
    entry = function.args[0] if function.op == "lambda" else FALSE
    if entry.op != "div" or not entry.hint.startswith("softmax:"):
        return None
    own, total = entry.args
    total = total.args[1] if total.op == "ite" else total
    if total.op != "sum" or any(index == 0 for index, _ in total.loose):
        return None
    domain, summand = shift(total, -1).args
    return domain if summand == rebuild(function, [own]) else None


def space_of(function: Term, spaces: Spaces) -> Term:
    """The space of a variable, of a row of one, or of a softmax. It is `False` if there is none."""
    if (indices := softmax_indices(function)) is not None:
        return make("functions", indices, make("reals"))
    if function.op != "apply":
        return base(spaces.get(function, FALSE))
    outer = space_of(function.args[0], spaces)
    if outer.op in ("functions", "tuples"):
        return base(outer.args[1])
    return outer if outer is _ANYWHERE else FALSE


def belongs(element: Term, domain: Term, spaces: Spaces) -> Term:
    """`element in domain`, where a function must also have the domain of those in it."""
    condition = _fits(element, domain, spaces)
    return member(element, domain if condition == TRUE else make("provided", domain, condition))


def _fits(function: Term, domain: Term, spaces: Spaces) -> Term:
    # A finite set of functions holds tuples, which are told apart by their domains already.
    if function.sort.kind != "function" or domain.sort.kind != "domain":
        return TRUE
    own, wanted = space_of(beta(function), spaces), base(domain)
    if own is _ANYWHERE:
        raise SortError("the parameter of a lambda has no domain, so it cannot be tested with `in`")
    if wanted.op not in SPACES or own == wanted:
        return TRUE
    indices, index = wanted.args[0], fresh("i", function.sort.parts[0])
    same = _same(own.args[0], indices) if own.op in SPACES else TRUE
    rows = _fits(make("apply", function, index), wanted.args[-1], {**spaces, index: indices})
    return conjunction([same, TRUE if rows == TRUE else bind("all", index, indices, rows)])


def _same(first: Term, second: Term) -> Term:
    if first == second:
        return TRUE
    x = fresh("x", first.sort.parts[0])
    pairs = (first, second), (second, first)
    return conjunction(bind("all", x, a, belongs(x, b, {x: a})) for a, b in pairs)


@remembered
def tests_functions(term: Term) -> bool:
    if term.op == "in" and term.args[0].sort.kind == "function":
        return True
    inside = [called(term).value] if term.op == "call" else []
    return any(map(tests_functions, [*term.args, *inside]))


def with_domains(term: Term, spaces: Spaces) -> Term:
    """The term, in which each test of a function with `in` also compares the domains."""
    if not tests_functions(term):
        return term
    if term.op in BINDERS:
        domain = with_domains(term.args[0], spaces)
        return rebuild(term, [domain, _within(term.args[1], domain, spaces)])
    if term.op == "lambda":
        return _within(term, _ANYWHERE, spaces)
    term = rebuild(term, [with_domains(arg, spaces) for arg in term.args])
    if term.op == "in" and term.args[0].sort.kind == "function":
        element, domain = term.args
        test = belongs(element, domain.args[0] if domain.op == "provided" else domain, spaces)
        return test if test.args[1].op == "provided" else term
    if term.op == "call" and any(arg.sort.kind == "function" for arg in term.args):
        return _called(term, spaces)
    return term


def _within(binder: Term, domain: Term, spaces: Spaces) -> Term:
    var, body = opened(binder)
    changed = with_domains(body, {**spaces, var: domain})
    return binder if changed == body else abstract(var, changed)


def _called(call: Term, spaces: Spaces) -> Term:
    """A definition cannot see the domain of its argument. Where that matters it is written out."""
    body = expansion(call)
    if (changed := with_domains(body, spaces)) == body:
        return call
    if any(part.op not in _ALWAYS_DEFINED for arg in call.args for part in subterms(arg)):
        raise SortError(
            f"{call.data.name} tests a function against a space that may have another domain: "
            "write that test with `in` here, and not in the definition"
        )
    return changed
