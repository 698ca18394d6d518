"""The evaluator with its work counted. The kernel confirms what it finds with the plain one."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial

from flint import fmpq

from proofs.language import symbolic as sym
from proofs.language.arithmetic import product
from proofs.language.errors import Unknown
from proofs.language.evaluate import Code, Env, Evaluator
from proofs.language.symbolic import Poly, Truth
from proofs.language.terms import Term, remembered
from proofs.language.values import Value
from proofs.search.budget import Meter
from proofs.search.models import Models

# What a failed evaluation may raise. Python itself limits recursion and the digits of a number.
FAILURES = (Unknown, ArithmeticError, ValueError, RecursionError)
_REMEMBERED_CALLS = 100_000


@remembered
def _weight(term: Term) -> int:
    """The operators that run once when a body does."""
    return 1 if term.op == "lambda" else 1 + sum(map(_weight, term.args))


def _size(value: Value) -> int:
    if isinstance(value, int):
        return value.bit_length() >> 8
    if isinstance(value, Poly):
        return 2 + len(value.terms)
    if isinstance(value, fmpq):
        return value.height_bits() >> 8
    return len(value) >> 3 if isinstance(value, frozenset) else 0


def _power_cost(base: Value, exponent: Value) -> int:
    if isinstance(exponent, Poly):
        return 50
    top = min(abs(int(exponent.numerator)), 256)
    if not isinstance(base, Poly):
        return 3 + (30 if exponent.denominator > 1 else 0)
    count = len(base.terms)
    return top * (3 + min(math.comb(count + top - 1, top), 20_000) * count * (1 + top // 16))


def _comparison_cost(x: Value, y: Value = 0) -> int:
    return 4 * ((isinstance(x, Poly) and _size(x)) + (isinstance(y, Poly) and _size(y)))


_BEFOREHAND: dict[str, Callable[..., int]] = {
    "mul": lambda x, y: (1 + _size(x)) * (1 + _size(y)) // 2,
    "pow": _power_cost,
    "subsets": lambda items: 1 << min(len(items), 40) >> (3 if len(items) < 11 else 0),
    "tuples": lambda places, items: (2 + len(places)) * len(items) ** min(len(places), 40),
    **dict.fromkeys((*sym.TRANSCENDENTAL, "sqrt"), lambda x: 40 + 2 * _size(x)),
    **dict.fromkeys(
        ("larger", "smaller", "abs", "lt", "le", "gt", "ge", "eq", "ne", "div"), _comparison_cost
    ),
}
_AFTERWARDS = ("add", "sub", "div", "pow", "factorial", "binomial", "range", "union", "minus")


class MeteredEvaluator(Evaluator):
    """It also remembers calls of definitions from one point to the next."""

    def __init__(self, meter: Meter, effort: int) -> None:
        self.models = Models(meter, effort)
        super().__init__(decide=self.models.decide)
        self.meter = meter
        self._results: dict[tuple[Code, Env], tuple[Value, tuple[Truth, ...]]] = {}
        self._bodies: dict[Term, Code] = {}

    def _definition(self, body: Code, *args: Value) -> Value:
        if (found := self._results.get((body, args))) is not None:
            self._needs += found[1]
            return found[0]
        if len(self._results) > _REMEMBERED_CALLS:
            self._results.clear()
        start = len(self._needs)
        value = body(args[::-1])
        self._results[body, args] = value, tuple(self._needs[start:])
        return value

    def _elements(self, finite: frozenset[Value]) -> Sequence[Value]:
        self.meter.charge(2 + len(finite))
        self._left = self.budget
        return super()._elements(finite)

    def _supremum(self, attained: bool, domain: Value, body: Callable[[Value], Value]) -> Value:
        if not isinstance(domain, frozenset) or not domain:
            return super()._supremum(attained, domain, body)
        values = list(dict.fromkeys(map(body, self._elements(domain))))
        self.meter.charge(3 * sum(map(_size, values)))
        # Comparing each pair of unknown values costs far more than it saves.
        large = len(values) > 4 and sym.unknowns_of(*values)
        return sym.operation("max", *values) if large else sym.maximum(values)

    def _binder(self, op: str, domain: Value, body: Callable[[Value], Value]) -> Value:
        if op != "prod":
            return super()._binder(op, domain, body)
        result: Value = 1
        for factor in map(body, self._elements(domain)):
            self.meter.charge(1 + _BEFOREHAND["mul"](result, factor))
            result = product([result, factor])
        return result

    def _lambda(self, term: Term, body: Code) -> Code:
        counted = self._counted(body, term.args[0])
        if term.free:  # its meaning changes with the point, so each point needs a new object
            return lambda env: lambda x: counted((x, *env))
        return super()._lambda(term, counted)

    def _counted(self, body: Code, term: Term) -> Code:
        weight, charge = 1 + _weight(term) // 2, self.meter.charge

        def counted(env: Env) -> Value:
            charge(weight)
            return body(env)

        return counted

    def _operator(self, term: Term) -> Callable[..., Value]:
        function, charge = super()._operator(term), self.meter.charge
        before, after = _BEFOREHAND.get(term.op), term.op in _AFTERWARDS
        if not (before or after):
            return function

        def counted(*args: Value) -> Value:
            charge(1 + before(*args) if before else 1)
            result = function(*args)
            if after:
                charge(_size(result))
            return result

        return counted

    def _caller(self, body: Term) -> Callable[..., Value]:
        if body not in self._bodies:  # one object for each definition, as calls are keyed by it
            self._bodies[body] = self._counted(self._compile(body), body)
        return partial(self._definition, self._bodies[body])
