"""Terms: small, immutable and well sorted by construction.

`lambda` is the only binder: `sum(f(i) for i in D)` is `sum(D, lambda i: f(i))`. A bound variable
is a de Bruijn index, so substitution cannot capture, and terms that differ only in the names of
their bound variables are equal. The name survives as a hint for the printers.
"""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import wraps
from typing import Any, TypeVar

from proofs.language.errors import SortError
from proofs.language.sorts import BOOL, INT, REAL, SET, Sort, domain_of, function, set_of

_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Term:
    """Build one with `make`. `data` is a number, a name, an index, a sort or a definition."""

    op: str
    args: tuple[Term, ...]
    data: Any
    sort: Sort
    hint: str
    free: frozenset[tuple[str, Sort]]
    loose: frozenset[tuple[int, Sort]]  # indices whose binder lies outside this term
    reducible: bool
    _hash: int

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Term)
            and self._hash == other._hash
            and (self.op, self.data, self.args) == (other.op, other.data, other.args)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        # String hashes differ between processes, so the cached one must not travel.
        return _unpickle, (self.op, self.args, self.data, self.hint)

    def __repr__(self) -> str:
        from proofs.language.source import source

        return source(self)


@dataclass(frozen=True)
class Definition:
    """A name for a closed term. Its body exists before it does, so it cannot be recursive."""

    name: str
    arity: int
    value: Term  # `arity` lambdas around the body
    meaning: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        if self.value.free or self.value.loose:
            raise SortError(f"the definition of {self.name} has a free variable")
        if self.body.sort.kind == "function":
            raise SortError(f"{self.name} returns a function: give it one more parameter instead")

    @property
    def binders(self) -> list[Term]:
        """The lambdas of the parameters. Each has its name as `hint` and its sort as `data`."""
        found, term = [], self.value
        for _ in range(self.arity):
            if term.op != "lambda":
                raise SortError(f"{self.name} has fewer than {self.arity} parameters")
            found.append(term)
            term = term.args[0]
        return found

    @property
    def body(self) -> Term:
        binders = self.binders
        return binders[-1].args[0] if binders else self.value


_NUMERIC = {  # operator: (arguments, whether integers give an integer)
    **dict.fromkeys(("add", "sub", "mul", "larger", "smaller"), (2, True)),
    **dict.fromkeys(("neg", "abs"), (1, True)),
    **dict.fromkeys(("sqrt", "exp", "log", "erf"), (1, False)),
    **dict.fromkeys(("div", "pow"), (2, False)),
}
_FIXED: dict[str, tuple[tuple[Sort, ...], Sort]] = {
    **dict.fromkeys(("true", "false"), ((), BOOL)),
    **dict.fromkeys(("lt", "le", "gt", "ge"), ((REAL, REAL), BOOL)),
    # `whole(x)` is x where x is an integer, and undefined elsewhere.
    **dict.fromkeys(("floor", "ceil", "whole"), ((REAL,), INT)),
    **dict.fromkeys(("integers", "naturals"), ((), domain_of(INT))),
    "not": ((BOOL,), BOOL),
    "implies": ((BOOL, BOOL), BOOL),
    "factorial": ((INT,), INT),
    "binomial": ((INT, INT), INT),
    "range": ((INT, INT), set_of(INT)),
    "reals": ((), domain_of(REAL)),
    "interval": ((REAL, REAL), domain_of(REAL)),
}
# Functions are never compared, so a finite set of them is `tuples(D, E)` or a filter of that.
_NO_FUNCTIONS = ("eq", "ne", "ite", "set", "union", "inter", "minus", "subset", "subsets")
EXTREMA = ("max", "min", "sup", "inf")
BINDERS = ("all", "any", "filter", "sum", *EXTREMA)


def _join(first: Sort, second: Sort) -> Sort | None:
    if {first.kind, second.kind} & {"function", "domain", "family"}:
        return None
    return second if first.fits(second) else first if second.fits(first) else None


def _all_fit(sorts: Sequence[Sort], wanted: Sequence[Sort]) -> bool:
    return len(sorts) == len(wanted) and all(map(Sort.fits, sorts, wanted))


def _binder_sort(op: str, domain: Term, body: Term) -> Sort | None:
    if not (domain.sort.is_collection and body.op == "lambda"):
        return None
    result = body.args[0].sort
    if domain.sort.parts[0] != body.data:
        return None
    if op in ("all", "any", "filter"):
        return None if result != BOOL else domain.sort if op == "filter" else BOOL
    if op == "sum" and domain.sort.kind != "set":
        raise SortError("a sum needs a finite domain")
    return None if not result.is_number else REAL if op in ("sup", "inf") else result


def _sort_of(op: str, args: tuple[Term, ...], data: Any) -> Sort | None:
    sorts = [arg.sort for arg in args]
    if op in _NO_FUNCTIONS and any(s.kind == "function" or s.holds_functions for s in sorts):
        return None
    if op in _FIXED:
        return _FIXED[op][1] if _all_fit(sorts, _FIXED[op][0]) else None
    if op in _NUMERIC:
        count, integral = _NUMERIC[op]
        if not _all_fit(sorts, [REAL] * count):
            return None
        integral = integral or (op == "pow" and args[1].op == "number" and args[1].data >= 0)
        return INT if integral and REAL not in sorts else REAL
    match op, sorts:
        case "number", [] if isinstance(data, Fraction):
            return INT if data.denominator == 1 else REAL
        case "var", []:
            return Sort(*data[1])
        case "bound", [] if data[0] >= 0:
            return Sort(*data[1])
        case "lambda", [body] if all(i > 0 or sort == data for i, sort in args[0].loose):
            # Only a definition may have a domain as its body, and `call` never applies it.
            return Sort("family") if body.kind in ("domain", "family") else function(data, body)
        case "apply", [head, argument] if head.kind == "function":
            return head.parts[1] if argument.fits(head.parts[0]) else None
        case "call", _ if _all_fit(sorts, [binder.data for binder in data.binders]):
            return Sort(*data.body.sort)
        case "and" | "or", [_, _, *_] if set(sorts) == {BOOL}:
            return BOOL
        case "eq" | "ne", [left, right] if _join(left, right):
            return BOOL
        case "ite", [condition, left, right] if condition == BOOL:
            return _join(left, right)
        case "set", _ if all(sort.fits(data) for sort in sorts):
            return set_of(data)
        case "in", [element, domain] if domain.is_collection:
            return (
                BOOL
                if element.fits(REAL if args[1].op == "integers" else domain.parts[0])
                else None
            )
        case "union" | "inter" | "minus" | "subset", [left, right] if left == right:
            return None if left.kind != "set" else BOOL if op == "subset" else left
        case "len" | "subsets" | "simplex", [finite] if finite.kind == "set":
            if op == "simplex":
                return domain_of(function(finite.parts[0], REAL))
            return INT if op == "len" else set_of(finite)
        case "functions", [left, right] if left.is_collection and right.is_collection:
            return domain_of(function(left.parts[0], right.parts[0]))
        case "tuples", [left, right] if left.kind == right.kind == "set":
            return set_of(function(left.parts[0], right.parts[0]))
        case "rank", [matrix, rows, columns] if rows.kind == columns.kind == "set":
            return (
                INT if matrix == function(rows.parts[0], function(columns.parts[0], REAL)) else None
            )
        case "item", [index, first, *rest] if index == INT:  # `[first, ...][index]`
            if all(sort.is_number for sort in sorts):
                return REAL if REAL in sorts else INT
            return SET if {first, *rest} == {SET} else None
        case "root", [_, _, _, *_] if all(a.op == "number" and a.sort == INT for a in args):
            return REAL
        case _, [_, _] if op in BINDERS:
            return _binder_sort(op, *args)
    return None


# Terms that are built alike are mostly one object, and so quick to compare. Nothing relies on that.
# An entry keeps alive the objects whose ids are in its key, so no id can be reused.
_made: dict[tuple[Any, ...], tuple[Term, Any, tuple[Term, ...]]] = {}
_REMEMBERED = 300_000


def make(op: str, *args: Term, data: Any = None, hint: str = "") -> Term:
    """The one constructor. It refuses ill-sorted terms, and folds `-2` and `1/3` to numbers."""
    if op == "number" and isinstance(data, Fraction):
        known_by: Any = data.numerator, data.denominator
    else:
        known_by = data if op in ("var", "bound", "lambda", "set") else id(data)
    key = (op, hint, known_by, *map(id, args))
    if (found := _made.get(key)) is None:
        if len(_made) > _REMEMBERED:
            _made.clear()
        found = _made[key] = _new(op, args, data, hint), data, args
    return found[0]


def remembered(function: Callable[[Term], _Result]) -> Callable[[Term], _Result]:
    """Caches by identity, since equal terms may differ in the names of their bound variables."""
    results: dict[int, tuple[_Result, Term]] = {}

    @wraps(function)
    def recall(term: Term) -> _Result:
        if (found := results.get(id(term))) is None:
            if len(results) > _REMEMBERED:
                results.clear()
            found = results[id(term)] = function(term), term
        return found[0]

    return recall


def _new(op: str, args: tuple[Term, ...], data: Any, hint: str) -> Term:
    sort = _sort_of(op, args, data)
    if sort is None:
        raise SortError(f"cannot take ({', '.join(str(arg.sort) for arg in args)})")
    if op == "neg" and args[0].op == "number":
        return number(-args[0].data)
    if op == "div" and args[0].op == args[1].op == "number" and args[1].data:
        return number(args[0].data / args[1].data)
    free: frozenset[Any] = frozenset([data] if op == "var" else ())
    loose: frozenset[Any] = frozenset([data] if op == "bound" else ())
    reducible = (op == "apply" and args[0].op == "lambda") or (
        op == "whole" and args[0].sort == INT
    )
    for arg in args:
        free = free | arg.free if free else arg.free
        loose = loose | arg.loose if loose else arg.loose
        reducible = reducible or arg.reducible
    if op == "lambda":
        loose = frozenset((index - 1, kind) for index, kind in loose if index)
    return Term(op, args, data, sort, hint, free, loose, reducible, hash((op, args, data)))


def _unpickle(op: str, args: tuple[Term, ...], data: Any, hint: str) -> Term:
    return make(op, *args, data=data, hint=hint)


def number(value: int | Fraction) -> Term:
    if not isinstance(value, int | Fraction):
        raise SortError(f"{value!r} is not an exact number")
    return make("number", data=Fraction(value))


def variable(name: str, sort: Sort) -> Term:
    return make("var", data=(name, sort))


_serial = itertools.count()


def fresh(name: str, sort: Sort) -> Term:
    """A variable that is like no other: the parser accepts no name with a `#`."""
    return variable(f"{name.partition('#')[0]}#{next(_serial)}", sort)


def name_of(var: Term) -> str:
    return str(var.data[0]).partition("#")[0]


TRUE, FALSE = make("true"), make("false")
ZERO, ONE = number(0), number(1)


def rebuild(term: Term, args: Iterable[Term]) -> Term:
    new = tuple(args)
    if len(new) == len(term.args) and all(map(operator.is_, new, term.args)):
        return term
    return make(term.op, *new, data=term.data, hint=term.hint)


def _map(term: Term, change: Callable[[Term, int], Term | None], depth: int = 0) -> Term:
    """Replace subterms from the top down. `change` also gets the number of binders passed."""
    changed = change(term, depth)
    if changed is not None:
        return changed
    return rebuild(term, [_map(a, change, depth + (term.op == "lambda")) for a in term.args])


def shift(term: Term, by: int) -> Term:
    """Adjust the loose indices of a term that moves under (by > 0) or out of binders."""

    def change(part: Term, depth: int) -> Term | None:
        if not part.loose or max(part.loose)[0] < depth:
            return part
        if part.op != "bound":
            return None
        if part.data[0] + by < depth:
            raise SortError("a bound variable would leave its binder")
        return make("bound", data=(part.data[0] + by, part.sort))

    return _map(term, change) if by and term.loose else term


def instantiate(binder: Term, value: Term) -> Term:
    """The body of a lambda, with `value` for its variable."""
    if binder.op != "lambda" or not value.sort.fits(binder.data):
        raise SortError(f"expected a {binder.data} for {binder.hint}, not a {value.sort}")

    def change(part: Term, depth: int) -> Term | None:
        if not part.loose or max(part.loose)[0] < depth:
            return part
        if part.op != "bound":
            return None
        return shift(value, depth) if part.data[0] == depth else shift(part, -1)

    return _map(binder.args[0], change)


def abstract(var: Term, body: Term) -> Term:
    """`lambda var: body`."""
    if var.op != "var":
        raise SortError("only a variable can be bound")

    def change(part: Term, depth: int) -> Term | None:
        if var.data not in part.free:
            return part
        return make("bound", data=(depth, var.sort)) if part.op == "var" else None

    return make("lambda", _map(shift(body, 1), change), data=var.sort, hint=name_of(var))


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace free variables, all at once."""
    for var, value in values.items():
        if var.op != "var" or value.loose or not value.sort.fits(var.sort):
            raise SortError(f"expected a {var.sort} for {var}, not a {value.sort}")
    names = {var.data for var in values}
    return _map(term, lambda part, _: part if names.isdisjoint(part.free) else values.get(part))


def beta(term: Term) -> Term:
    """Apply every lambda to its argument. This ends, because terms are simply typed."""
    if not term.reducible:
        return term
    term = rebuild(term, [beta(arg) for arg in term.args])
    if term.op == "apply" and term.args[0].op == "lambda":
        return beta(instantiate(*term.args))
    return term.args[0] if term.op == "whole" and term.args[0].sort == INT else term


def expansion(call: Term) -> Term:
    """The body of a definition, with the arguments of this call."""
    body: Term = call.data.value
    for arg in call.args:
        body = instantiate(body, arg)
    return body


def opened(binder: Term) -> tuple[Term, Term]:
    """A fresh variable for a lambda, and its body in that variable."""
    var = fresh(binder.hint or "x", binder.data)
    return var, instantiate(binder, var)


def bind(op: str, var: Term, domain: Term, body: Term) -> Term:
    return make(op, domain, abstract(var, body))


def conjunction(parts: Iterable[Term]) -> Term:
    kept = [part for part in dict.fromkeys(parts) if part != TRUE]
    return make("and", *kept) if len(kept) > 1 else kept[0] if kept else TRUE


def subterms(term: Term) -> Iterator[Term]:
    """Each distinct subterm once, parents first."""
    seen, stack = set(), [term]
    while stack:
        part = stack.pop()
        if part not in seen:
            seen.add(part)
            yield part
            stack.extend(reversed(part.args))


def definitions_in(term: Term) -> list[Definition]:
    """The definitions that a term rests on, each after those that it uses."""
    found: dict[Definition, None] = {}

    def visit(body: Term) -> None:
        for part in subterms(body):
            if part.op == "call" and part.data not in found:
                visit(part.data.value)
                found[part.data] = None

    visit(term)
    return list(found)
