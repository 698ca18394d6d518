"""The exact evaluator. It defines what a statement means.

Finite sums and quantifiers are expanded. A variable of an infinite domain becomes an unknown, or a
table of unknowns, so the same code turns a statement at a fixed size into real arithmetic.
"""

from __future__ import annotations

import itertools
import math
import operator
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from flint import fmpq, fmpq_mat

from proofs.language import symbolic as sym
from proofs.language.arithmetic import PARTIAL, product
from proofs.language.errors import Undefined, Unknown
from proofs.language.operators import BINDERS
from proofs.language.symbolic import Atom, Poly, Truth, both, compare, either, negate
from proofs.language.terms import Term, called
from proofs.language.trust import Decide, by_z3
from proofs.language.values import (
    Region,
    Table,
    Value,
    integer_range,
    is_indexed_as,
    key,
    limited,
    literal,
    ordered,
    powerset,
    tuples,
)

BUDGET = 20_000_000

Env = tuple[Value, ...]  # the values of the bound variables, innermost first
Code = Callable[[Env], Value]

_OUTSIDE = "a function is applied outside its domain"
_SIGNS = {"lt": sym.LT, "le": sym.LE, "eq": sym.EQ, "ne": sym.NE, "ge": sym.GE, "gt": sym.GT}
_TOTAL: dict[str, Callable[..., Value]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "neg": operator.neg,
    "abs": lambda x: sym.maximum([x, -x]) if isinstance(x, Poly) else abs(x),
    "larger": lambda x, y: sym.maximum([x, y]),
    "smaller": lambda x, y: -sym.maximum([-x, -y]),
    **{op: partial(sym.apply, op) for op in ("exp", "erf", "sin", "cos", "floor")},
    "pi": partial(sym.operation, "pi"),
    "gcd": lambda x, y: math.gcd(key(x), key(y)),
    "ceil": lambda x: -sym.apply("floor", -x),
    "true": lambda: True,
    "false": lambda: False,
    "not": negate,
    "len": len,
    "union": operator.or_,
    "inter": operator.and_,
    "minus": operator.sub,
    "subset": operator.le,
    "set": lambda *items: frozenset(map(key, items)),
    "range": integer_range,
    "subsets": powerset,
    "tuples": tuples,
}


def evaluate(term: Term, values: Mapping[str, Value] | None = None) -> Value:
    """The exact value of a term. Raises Undefined if it has none, and Unknown if in doubt."""
    return Evaluator().value(term, values)


class Evaluator:
    """Compiles terms once and evaluates them many times.

    `budget` bounds the loop iterations of one evaluation. `decide` gets the closed formulas that
    intervals leave open. Without it, quantifiers over infinite domains stay in the result.
    """

    def __init__(self, budget: int = BUDGET, decide: Decide | None = by_z3) -> None:
        self.budget, self.decide = budget, decide
        self._left = budget
        self._values: Mapping[str, Value] = {}
        self._code: dict[Term, Code] = {}
        self._calls: dict[Code, dict[Env, tuple[Value, tuple[Truth, ...]]]] = defaultdict(dict)
        self._needs: list[Truth] = []  # conditions for being defined that depend on unknowns
        self._serial = itertools.count()

    def symbolic(
        self, term: Term, values: Mapping[str, Value] | None = None
    ) -> tuple[Value, Truth]:
        """The value of a term, and the condition on the unknowns under which it is defined."""
        return self.session(lambda: self._compile(term)(()), values)

    def session(
        self, work: Callable[[], Value], values: Mapping[str, Value] | None = None
    ) -> tuple[Value, Truth]:
        """As `symbolic`, for work that calls `contains`, `call` or `generic` directly."""
        self._values, self._left, self._needs = values or {}, self.budget, []
        self._calls.clear()
        return work(), both(*self._needs) if self._needs else True

    def value(self, term: Term, values: Mapping[str, Value] | None = None) -> Value:
        return self.settled(*self.symbolic(term, values))

    def settled(self, value: Value, defined: Truth) -> Value:
        if not self._certain(defined):
            raise Undefined("a part of it has no value at some point of its domain")
        return self._certain(value) if isinstance(value, sym.Open) else value

    def require(self, condition: Truth, reason: str) -> None:
        if condition is False:
            raise Undefined(reason)
        if condition is not True:
            self._needs.append(condition)

    def _guarded(
        self, guard: Truth, work: Callable[[], Value], default: Value, bound: Sequence[Atom] = ()
    ) -> Value:
        """A value that needs to be defined only where `guard` holds, for every value of `bound`."""
        if guard is False:
            return default
        outer, self._needs = self._needs, []
        reason = "a part of it has no value at some point of its domain"
        try:
            value, need = work(), both(*self._needs)
        except Undefined as error:
            value, need, reason = default, False, str(error)
        finally:
            self._needs = outer
        self.require(sym.quantified(True, bound, either(negate(guard), need)), reason)
        return value

    def _elements(self, finite: frozenset[Value]) -> Sequence[Value]:
        self._left -= len(finite) + 1
        if self._left < 0:
            raise Unknown(f"the evaluation takes more than {self.budget} steps")
        return ordered(finite)

    # Functions and domains

    def call(self, function: Value, argument: Value) -> Value:
        if not isinstance(function, Table):
            return function(argument)
        if type(argument) is int and (entry := function.entries.get(argument)) is not None:
            return entry
        entries = function.entries
        if not isinstance(argument, Poly):
            found = entries.get(key(argument))
            self.require(found is not None, _OUTSIDE)
            return found
        self.require(self.contains(frozenset(entries), argument), _OUTSIDE)
        if any(not isinstance(entry, int | fmpq | Poly) for entry in entries.values()):
            raise Unknown("a set or a function is chosen by an unknown index")
        return sym.total(
            sym.choice(compare(argument - i, sym.EQ), v, 0) for i, v in entries.items()
        )

    def contains(self, domain: Value, x: Value) -> Truth:
        if isinstance(domain, frozenset):
            if isinstance(x, Poly):
                return either(*(compare(x - item, sym.EQ) for item in self._elements(domain)))
            return key(x) in domain
        inside: Truth = True
        if domain.op == "provided":
            space, condition = domain.parts
            inside = self._guarded(condition, partial(self.contains, space, x), False)
            inside = both(condition, inside)
        elif domain.op in ("integers", "naturals"):
            inside = compare(x, sym.GE) if domain.op == "naturals" else True
            inside = both(inside, compare(x - sym.apply("floor", x), sym.EQ))
        elif domain.op == "interval":
            inside = both(
                compare(x - domain.parts[0], sym.GE), compare(domain.parts[1] - x, sym.GE)
            )
        elif domain.op == "simplex":
            entries = [self.call(x, index) for index in self._elements(domain.parts[0])]
            inside = both(
                *(compare(e, sym.GE) for e in entries), compare(sym.total(entries) - 1, sym.EQ)
            )
        elif domain.op == "functions":
            indices, target = domain.parts
            inside = self._quantify(True, indices, lambda i: self.contains(target, self.call(x, i)))
        if domain.filters and callable(x):
            x = self.confined(x, domain)
        return self._filtered(domain, x, inside)

    def confined(self, function: Value, space: Value) -> Value:
        """A function, made undefined outside the domain of those in this space."""
        if getattr(space, "op", "") not in ("simplex", "functions"):
            return function
        indices, target = space.parts[0], space.parts[-1]

        def entry(x: Value) -> Value:
            return self.confined(self.call(function, x), target)

        def guarded(x: Value) -> Value:
            self.require(is_indexed_as(x, indices) and self.contains(indices, x), _OUTSIDE)
            return entry(x)

        finite = isinstance(indices, frozenset)
        return Table({i: entry(i) for i in ordered(indices)}) if finite else guarded

    def _filtered(self, domain: Region, x: Value, inside: Truth) -> Truth:
        for test in domain.filters:
            inside = both(inside, self._guarded(inside, partial(test, x), False))
        return inside

    def generic(self, domain: Value, name: str) -> tuple[Value, list[Atom], Truth]:
        """An arbitrary element of a domain: its value, its unknowns, and the constraint on them."""
        if isinstance(domain, Region) and domain.op in ("simplex", "functions"):
            if not isinstance(domain.parts[0], frozenset):
                raise Unknown("a variable ranges over all functions on an infinite domain")
            target = domain.parts[1] if domain.op == "functions" else Region("reals", ())
            indices = self._elements(domain.parts[0])
            entries = [self.generic(target, f"{name}[{literal(index)}]") for index in indices]
            table = Table({index: entry[0] for index, entry in zip(indices, entries, strict=True)})
            atoms = [atom for entry in entries for atom in entry[1]]
            if domain.op == "simplex":
                return table, atoms, self.contains(domain, table)
            return table, atoms, self._filtered(domain, table, both(*(e[2] for e in entries)))
        if isinstance(domain, frozenset) and any(isinstance(x, frozenset | Table) for x in domain):
            raise Unknown("an unknown ranges over sets or tuples")
        # So only an instance can give a value to a term whose sort is a variable.
        if isinstance(domain, Region) and domain.op == "sets":
            raise Unknown("a variable ranges over all finite sets")
        if isinstance(domain, Region) and domain.op in ("integers", "naturals"):
            x = sym.lift(atom := sym.unknown(name, "integer"))
            return (
                x,
                [atom],
                self._filtered(domain, x, domain.op == "integers" or compare(x, sym.GE)),
            )
        # An unknown is a number, so it must never stand for a set or a function.
        if isinstance(domain, Region) and domain.op not in ("reals", "interval"):
            raise Unknown("a variable ranges over a domain that has no generic element")
        x = sym.lift(atom := sym.unknown(name))
        return x, [atom], self.contains(domain, x)

    def _quantify(self, is_all: bool, domain: Value, body: Callable[[Value], Truth]) -> Truth:
        # No short cut: a later element may be undefined.
        if isinstance(domain, frozenset):
            return sym.junction(is_all, [body(x) for x in self._elements(domain)])

        def case(x: Value, inside: Truth, bound: Sequence[Atom] = ()) -> Truth:
            holds = self._guarded(inside, partial(body, x), is_all, bound)
            return either(negate(inside), holds) if is_all else both(inside, holds)

        if domain.op == "functions" and all(isinstance(part, frozenset) for part in domain.parts):
            indices, target = map(self._elements, domain.parts)
            limited(len(target) ** min(len(indices), 64))
            rows = itertools.product(target, repeat=len(indices))
            tables = [Table(dict(zip(indices, row, strict=True))) for row in rows]
            return sym.junction(is_all, [case(t, self._filtered(domain, t, True)) for t in tables])
        x, atoms, inside = self._bound(domain)
        formula = sym.quantified(is_all, atoms, case(x, inside, atoms))
        try:  # small questions are easier than one large one
            return self._certain(formula)
        except Unknown:  # which may yet prove irrelevant
            return formula

    def _bound(self, domain: Value) -> tuple[Value, list[Atom], Truth]:
        """A generic element whose unknowns a quantifier is about to bind."""
        start = len(self._needs)
        x, atoms, inside = self.generic(domain, f"u{next(self._serial)}")
        self._needs[start:] = [sym.quantified(True, atoms, need) for need in self._needs[start:]]
        return x, atoms, inside

    def _supremum(self, attained: bool, domain: Value, body: Callable[[Value], Value]) -> Value:
        if isinstance(domain, frozenset):
            self.require(bool(domain), "an extremum over an empty set")
            return sym.maximum([body(x) for x in self._elements(domain)])
        x, atoms, inside = self._bound(domain)
        height = self._guarded(inside, partial(body, x), 0, atoms)
        level = sym.unknown(f"u{next(self._serial)}")
        above = either(negate(inside), compare(sym.lift(level) - height, sym.GE))
        bound = sym.quantified(True, atoms, above)
        value = sym.operation("sup", bound, level)
        reached = both(inside, compare(sym.lift(level) - height, sym.EQ)) if attained else inside
        exists = both(bound, sym.quantified(False, atoms, reached))
        self.require(sym.quantified(False, [level], exists), "an extremum does not exist")
        return value

    # Compilation to closures

    def _compile(self, term: Term) -> Code:
        if (code := self._code.get(term)) is None:
            code = self._code[term] = self._translate(term)
        return code

    def _translate(self, term: Term) -> Code:
        op, data = term.op, term.data
        if op == "number":
            constant = key(fmpq(data.numerator, data.denominator))
            return lambda env: constant
        if op == "bound":
            return operator.itemgetter(data[0])
        if op == "var":
            return lambda env: self._values[data[0]]
        codes = [self._compile(arg) for arg in term.args]
        if op == "lambda":
            return self._lambda(term, codes[0])
        if op in ("and", "or", "implies"):
            return self._connective(op, codes)
        if op == "ite":
            return self._choice(term.sort.kind, codes[0], codes[1], codes[2])
        if op == "item":
            return partial(self._item, codes[0], codes[1:])
        function = self._operator(term)
        if op in ("max", "min") and term.args[0].sort.kind == "set":
            return self._remembered(term, lambda env: function(codes[0](env), codes[1](env)))
        if len(codes) > 1 and all(arg.op == "bound" for arg in term.args):
            arguments = operator.itemgetter(*(arg.data[0] for arg in term.args))
            return lambda env: function(*arguments(env))
        if len(codes) == 1:
            (first,) = codes
            return lambda env: function(first(env))
        if len(codes) == 2:
            first, second = codes
            return lambda env: function(first(env), second(env))
        if len(codes) == 3:
            first, second, third = codes
            return lambda env: function(first(env), second(env), third(env))
        return lambda env: function(*[code(env) for code in codes])

    def _lambda(self, term: Term, body: Code) -> Code:
        if term.loose:
            return lambda env: lambda x: body((x,) + env)  # noqa: RUF005 (it is quicker)

        def function(x: Value) -> Value:
            return body((x,))

        return lambda env: function  # one object, so that calls which take it are remembered

    def _operator(self, term: Term) -> Callable[..., Value]:
        op = term.op
        if op in _TOTAL:
            return _TOTAL[op]
        if op in PARTIAL:
            return partial(PARTIAL[op], self.require)
        if op in _SIGNS:
            return _relation(op, term.args[0].sort.kind)
        if op in BINDERS:
            return partial(self._binder, op)
        if op == "call":
            return self._caller(called(term).body)
        if op == "rank":
            return self._rank
        if op == "in":
            return lambda x, domain: self.contains(domain, x)
        return self.call if op == "apply" else lambda *parts: Region(op, parts)

    def _item(self, index: Code, entries: list[Code], env: Env) -> Value:
        position = key(index(env))
        self.require(0 <= position < len(entries), "an index is outside its list")
        return entries[position](env)

    def _rank(self, matrix: Value, rows: Value, columns: Value) -> int:
        lines = [self.call(matrix, row) for row in self._elements(rows) if columns]
        entries = [key(self.call(line, j)) for line in lines for j in self._elements(columns)]
        return fmpq_mat(len(lines), len(columns), entries).rank()

    def _caller(self, body: Term) -> Callable[..., Value]:
        """A definition as a function that remembers its calls."""
        code, calls = self._compile(body), self._calls

        def call(*args: Value) -> Value:
            found = calls[code].get(args)
            if found is None or found[1]:
                return self._once(code, args, args[::-1])
            return found[0]

        return call

    def _remembered(self, term: Term, code: Code) -> Code:
        """Code that runs again only when a variable of the term has changed."""
        indices = sorted(index for index, _ in term.loose)
        return lambda env: self._once(code, tuple(env[index] for index in indices), env)

    def _once(self, body: Code, inputs: Env, env: Env) -> Value:
        found = self._calls[body].get(inputs)
        if found is None:
            start = len(self._needs)
            value = body(env)
            self._calls[body][inputs] = value, tuple(self._needs[start:])
            return value
        self._needs += found[1]
        return found[0]

    def _binder(self, op: str, domain: Value, body: Callable[[Value], Value]) -> Value:
        if op in ("sum", "prod"):
            return (sym.total if op == "sum" else product)(map(body, self._elements(domain)))
        if op in ("all", "any"):
            return self._quantify(op == "all", domain, body)
        if op in ("max", "sup"):
            return self._supremum(op == "max", domain, body)
        if op in ("min", "inf"):
            return -self._supremum(op == "min", domain, lambda x: -body(x))
        if isinstance(domain, Region):
            return replace(domain, filters=(*domain.filters, body))
        elements = self._elements(domain)
        kept = [c if type(c) is bool else self._certain(c) for c in map(body, elements)]
        return frozenset(itertools.compress(elements, kept))

    def _certain(self, condition: Truth) -> bool:
        if isinstance(condition, bool):
            return condition
        if condition.unknowns or not self.decide:
            raise Unknown("a set depends on an unknown number")
        return self.decide(condition)

    def _connective(self, op: str, codes: list[Code]) -> Code:
        # `a or b` is `not (not a and not b)`, and `implies(a, b)` is `not (a and not b)`.
        parts = [(code, op == "or" or (op, i) == ("implies", 1)) for i, code in enumerate(codes)]
        negated = op != "and"

        def connective(env: Env) -> Truth:
            so_far: Truth = True
            for code, flip in parts:
                if so_far is not True:
                    part = self._guarded(so_far, partial(code, env), False)
                elif type(part := code(env)) is bool:
                    if part is flip:
                        return negated
                    continue
                so_far = both(so_far, negate(part) if flip else part)
                if so_far is False:
                    break
            return negate(so_far) if negated else so_far

        return connective

    def _choice(self, kind: str, test: Code, then: Code, otherwise: Code) -> Code:
        def choice(env: Env) -> Value:
            condition = test(env)
            if type(condition) is bool:
                return then(env) if condition else otherwise(env)
            return self._open_choice(kind, condition, then, otherwise, env)

        return choice

    def _open_choice(
        self, kind: str, condition: Truth, then: Code, otherwise: Code, env: Env
    ) -> Value:
        if kind == "set":
            return then(env) if self._certain(condition) else otherwise(env)
        default = False if kind == "bool" else 0
        left = self._guarded(condition, partial(then, env), default)
        right = self._guarded(negate(condition), partial(otherwise, env), default)
        if kind == "bool":
            return either(both(condition, left), both(negate(condition), right))
        return sym.choice(condition, left, right)


def _relation(op: str, kind: str) -> Callable[[Value, Value], Truth]:
    if kind == "set":
        return operator.eq if op == "eq" else operator.ne
    if kind == "bool":
        flip = negate if op == "ne" else lambda formula: formula
        return lambda x, y: flip(either(both(x, y), both(negate(x), negate(y))))
    signs, exact = _SIGNS[op], getattr(operator, op)
    return lambda x, y: compare(x - y, signs) if type(x) is Poly or type(y) is Poly else exact(x, y)
