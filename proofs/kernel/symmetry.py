"""Evaluates statements about the subsets of n labels, at one set from each orbit.

The operators here cannot tell one label from another: no label becomes a number, and the only
constant sets are the empty and the full one. All others are refused. So the value of a term stays
the same under any permutation that keeps the sets that its variables hold. docs/symmetry.md has
the argument.
"""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from flint import fmpq

from proofs.kernel import blocks
from proofs.kernel.errors import Rejected
from proofs.kernel.orbits import Family, of_sizes, split
from proofs.kernel.symmetric_forms import about_singletons, quadratic_form
from proofs.language.arithmetic import PARTIAL, product
from proofs.language.errors import Undefined, Unknown
from proofs.language.operators import BINDERS
from proofs.language.sorts import BOOL, SET, set_of
from proofs.language.symbolic import Poly
from proofs.language.terms import Term, called
from proofs.language.values import Value, integer_range, key

MAX_LABELS = 128
BUDGET = 10_000_000  # representatives and matrix entries, in one evaluation
FAMILY = set_of(SET)
_WRITTEN_OUT = ("range", "set")

Env = tuple[Value, ...]  # the values of the bound variables, innermost first
Code = Callable[[Env], Value]

_ON_NUMBERS: dict[str, Callable[..., Value]] = {
    **{op: getattr(operator, op) for op in ("add", "sub", "mul", "neg", "lt", "le", "gt", "ge")},
    **{"abs": abs, "larger": max, "smaller": min},
    **{"true": lambda: True, "false": lambda: False, "not": operator.not_},
    "floor": lambda x: int(fmpq(x).floor()),
    "ceil": lambda x: int(fmpq(x).ceil()),
}
_ON_SETS: dict[str, Callable[..., Value]] = {
    "union": operator.or_,
    "inter": operator.and_,
    "len": int.bit_count,
    "minus": lambda a, b: a & ~b,
    "subset": lambda a, b: a & b == a,
}
_ON_FAMILIES = {"union": operator.or_, "inter": operator.and_, "minus": operator.sub}


class NotSymmetric(Unknown):
    """The term may tell labels apart. `constant` is the set that does so, if that is the cause."""

    def __init__(self, message: str, constant: frozenset[int] = frozenset()) -> None:
        super().__init__(message)
        self.constant = constant


@lru_cache(maxsize=256)  # whoever found the certificate has often just checked it
def check_by_symmetry(statement: Term, labels: int) -> str:
    """Raises Rejected unless the statement is defined and true. Returns what was trusted."""
    if statement.sort != BOOL or statement.loose or not 0 <= labels <= MAX_LABELS:
        raise Rejected(f"expected a closed statement, on up to {MAX_LABELS} labels")
    orbits = OrbitEvaluator(labels)
    try:
        holds = orbits.compile(statement)(())
    except Undefined as error:
        raise Rejected(f"the statement is undefined: {error}") from None
    except Unknown as error:
        raise Rejected(f"the statement cannot be evaluated by symmetry: {error}") from error
    if holds is not True:
        raise Rejected("the statement is false at this size")
    cited = ", and Schrijver's block decomposition (2005)" * orbits.used_blocks
    return f"trusts the symmetry of the labels{cited}"


@dataclass(eq=False, slots=True)
class _Function:
    term: Term
    body: Code
    env: Env

    def __call__(self, x: Value) -> Value:
        return self.body((x, *self.env))


def _held(term: Term, env: Env) -> Iterator[int]:
    """Sets such that whatever keeps them keeps the value of each variable of the term."""
    for index, sort in term.loose:
        if sort == SET:
            yield env[index]
        elif sort == FAMILY:
            yield from env[index].cells
        elif sort.kind == "function":
            yield from _held(env[index].term, env[index].env)


def _require(condition: object, reason: str) -> None:
    if condition is not True:
        raise Undefined(reason)


def _quotient(x: Value, y: Value) -> Value:
    if not y:
        raise Undefined("division by zero")
    return fmpq(x) / y


def _rational(function: Callable[..., Value], *args: Value) -> Value:
    if isinstance(value := function(_require, *args), Poly):
        raise NotSymmetric("a number is irrational")
    return value


class OrbitEvaluator:
    """Values are rationals, truth values, bit masks of labels, families and functions."""

    def __init__(self, labels: int, budget: int = BUDGET) -> None:
        self.labels, self.full, self.used_blocks = labels, (1 << labels) - 1, False
        self._cells, self._budget, self._spent = (self.full,) if labels else (), budget, 0
        self._code: dict[Term, Code] = {}

    def compile(self, term: Term) -> Code:
        if term not in self._code:
            code = self._translate(term)
            costly = term.op in (*BINDERS, *_WRITTEN_OUT, "rank") or term.sort == FAMILY
            self._code[term] = _remembered(term, code) if costly else code
        return self._code[term]

    def _spend(self, steps: int) -> None:
        self._spent += steps + 1
        if self._spent > self._budget:
            raise Unknown(f"the evaluation takes more than {self._budget} steps")

    def _translate(self, term: Term) -> Code:
        op, args = term.op, term.args
        if term.sort.is_collection and term.sort not in (SET, FAMILY):
            raise NotSymmetric(f"it holds a {term.sort}")
        if op == "number":
            constant = key(fmpq(term.data.numerator, term.data.denominator))
            return lambda env: constant
        if op == "bound":
            return operator.itemgetter(term.data[0])
        if op == "lambda":
            return partial(_Function, term, self.compile(args[0]))
        if op in BINDERS:
            return self._binder(term)
        if op == "in" and args[1].op in ("integers", "naturals"):
            number, signed = self.compile(args[0]), args[1].op == "integers"
            return lambda env: (x := number(env)).denominator == 1 and (signed or x >= 0)
        if op == "in" and args[0].sort.is_number:
            number, listed = self.compile(args[0]), self._numbers(args[1])
            return lambda env: key(number(env)) in listed(env)
        if op in _WRITTEN_OUT and term.sort == SET:
            listed = self._numbers(term)
            return lambda env: self._constant(listed(env))
        codes = [self.compile(arg) for arg in args]
        if op == "and":
            return lambda env: all(code(env) for code in codes)
        if op == "or":
            return lambda env: any(code(env) for code in codes)
        if op == "implies":
            return lambda env: not codes[0](env) or codes[1](env)
        if op == "ite":
            return lambda env: codes[1](env) if codes[0](env) else codes[2](env)
        if op == "item":
            return partial(_item, codes[0], codes[1:])
        if op == "call":  # a function that is passed on stays one object, so that it is remembered
            pairs = zip(args, codes, strict=True)
            codes = [_remembered(arg, code) if arg.op == "lambda" else code for arg, code in pairs]
        return _applied(self._operator(term), codes)

    def _operator(self, term: Term) -> Callable[..., Value]:
        op, sort = term.op, term.args[0].sort if term.args else term.sort
        if op == "call":
            body = self.compile(called(term).body)
            return lambda *values: body(values[::-1])
        if op in _ON_NUMBERS:
            return _ON_NUMBERS[op]
        if op in PARTIAL:
            return _quotient if op == "div" else partial(_rational, PARTIAL[op])
        if op in ("eq", "ne") and sort != FAMILY:
            return operator.eq if op == "eq" else operator.ne
        if op in _ON_SETS and sort == SET:
            return _ON_SETS[op]
        if op in _ON_FAMILIES:
            return partial(_combined, _ON_FAMILIES[op])
        others: dict[str, Callable[..., Value]] = {
            "apply": _Function.__call__,
            "len": lambda family: sum(family.orbits.values()),
            "in": lambda member, family: member in family,
            "subsets": lambda within: of_sizes(self._cells, within, range(self.labels + 1)),
            "set": lambda *sets: Family(split(self._cells, sets), dict.fromkeys(sets, 1)),
            "rank": lambda *values: blocks.rank(self._blocks(*values)),
        }
        if op not in others:
            raise NotSymmetric(f"it uses the operator {op}, on a {sort}")
        return others[op]

    def _numbers(self, domain: Term) -> Code:
        """A set of numbers that is written out. Any other set of integers holds labels."""
        if domain.op not in _WRITTEN_OUT or not domain.sort.parts[0].is_number:
            cause = "a label as a number" if domain.sort == SET else f"a {domain.sort}"
            raise NotSymmetric(f"it uses {cause}")
        listed = integer_range if domain.op == "range" else lambda *xs: frozenset(map(key, xs))
        return _applied(listed, [self.compile(arg) for arg in domain.args])

    def _constant(self, members: frozenset[int]) -> int:
        if members and members != frozenset(range(1, self.labels + 1)):
            raise NotSymmetric("it holds a set of particular labels", members)
        return self.full if members else 0

    def _binder(self, term: Term) -> Code:
        op, (domain, function) = term.op, term.args
        if form := quadratic_form(term):
            family, matrix, strictly = self.compile(form[0]), self.compile(form[1]), form[2]
            return lambda env: blocks.is_positive(
                self._blocks(matrix(env), family(env), family(env)), strictly
            )
        unused = all(index for index, _ in function.args[0].loose)
        counts = unused and domain.op in _WRITTEN_OUT and op != "filter"
        singly = about_singletons(function) if domain.sort == SET and not counts else None
        if not singly and domain.sort != FAMILY:
            if op == "filter":
                raise NotSymmetric("it uses a label as a number")
            numbers, body = self._numbers(domain), self.compile(function.args[0])
            return lambda env: self._total(op, dict.fromkeys(numbers(env), 1), body, env)
        members, body = self.compile(domain), self.compile((singly or function).args[0])

        def code(env: Env) -> Value:
            family = of_sizes(self._cells, members(env), [1]) if singly else members(env)
            family = family.fixing(_held(function, env))
            if op != "filter":
                return self._total(op, family.orbits, body, env)
            self._spend(len(family.orbits))
            passed = [x for x in family.orbits if body((x, *env))]
            if singly:  # the orbit of a label is its cell
                return sum(cell for cell in family.cells if cell & sum(passed))
            return family.only(passed)

        return code

    def _total(self, op: str, orbits: dict[Value, int], body: Code, env: Env) -> Value:
        self._spend(len(orbits))
        values = [body((x, *env)) for x in orbits]  # no short cut: a later one may be undefined
        if op == "sum":
            return sum(map(operator.mul, values, orbits.values()))
        if op == "prod":
            return product(map(partial(PARTIAL["pow"], _require), values, orbits.values()))
        if op in ("all", "any"):
            return all(values) if op == "all" else any(values)
        _require(bool(values), "an extremum over an empty set")
        return max(values) if op in ("max", "sup") else min(values)

    def _blocks(self, matrix: _Function, rows: Family, columns: Family) -> blocks.Blocks:
        def entry(a: int, b: int) -> Value:
            self._spend(0)
            return matrix(a)(b)

        if not (isinstance(rows, Family) and isinstance(columns, Family)):
            raise NotSymmetric("a matrix has rows or columns that are not sets of labels")
        self.used_blocks = True
        sets = itertools.chain(_held(matrix.term, matrix.env), columns.cells)
        return blocks.blocks(entry, rows, columns, split(rows.cells, sorted(sets)))


def _applied(function: Callable[..., Value], codes: list[Code]) -> Code:
    if len(codes) == 1:
        (only,) = codes
        return lambda env: function(only(env))
    if len(codes) == 2:
        first, second = codes
        return lambda env: function(first(env), second(env))
    return lambda env: function(*[code(env) for code in codes])


def _remembered(term: Term, code: Code) -> Code:
    """Code that runs again only when a variable of the term has changed."""
    indices = [index for index, _ in term.loose]
    inputs = operator.itemgetter(*indices) if indices else lambda env: ()
    known: dict[Value, Value] = {}

    def recalled(env: Env) -> Value:
        if (given := inputs(env)) not in known:
            known[given] = code(env)
        return known[given]

    return recalled


def _item(index: Code, entries: list[Code], env: Env) -> Value:
    position = key(index(env))
    _require(0 <= position < len(entries), "an index is outside its list")
    return entries[position](env)


def _combined(operation: Callable[..., Value], first: Family, second: Family) -> Family:
    first, second = first.fixing(second.cells), second.fixing(first.cells)
    both = Family(first.cells, first.orbits | second.orbits)
    return both.only(sorted(operation(first.orbits.keys(), second.orbits.keys())))
