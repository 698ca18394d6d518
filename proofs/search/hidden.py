"""The stages for counterexamples that random draws miss."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

from flint import fmpq

from proofs.fields import roots
from proofs.kernel import calculus
from proofs.kernel.errors import Rejected
from proofs.language.clauses import Binding, Clause
from proofs.language.errors import Undefined, Unknown
from proofs.language.sorts import INT, REAL
from proofs.language.terms import Term, make, subterms
from proofs.language.values import Table, Value
from proofs.search.hunt import Hunt
from proofs.search.metered import FAILURES
from proofs.search.samples import Point, approximate, samples, value_at

_SIZES = [1, 2, 3, 5, 8, 12, 20, 30, 50, 80, 130, 200, 350, 600, 1000, 2000, 5000]
_GRID = [fmpq(m) * fmpq(10) ** e for e in range(-4, 5) for m in (1, 2, 3, 5, 7)]
_COMPARISONS = ("lt", "le", "gt", "ge", "eq", "ne")
_DESCENTS, _MOVES = 4, 120
_SLACK_WORK = 150  # of one evaluation in intervals


def _guards(clause: Clause) -> list[Term]:
    return [make("in", *item) if isinstance(item, Binding) else item for item in clause.prefix]


def some_points(clause: Clause) -> list[Point]:
    return samples(_guards(clause))


def hidden_cases(hunt: Hunt) -> None:
    """Each stage has an equal share of the work that is left."""
    end, points = hunt.until, some_points(hunt.clause)
    stages = {
        "random": iter(points),
        "special points": special_points(hunt.clause, points),
        "large sizes": large_sizes(hunt),
        "descent": narrow_dips(hunt, points),
    }
    for position, (hunt.stage, candidates) in enumerate(stages.items()):
        hunt.until = hunt.meter.used + (end - hunt.meter.used) / (len(stages) - position)
        with suppress(Rejected, TypeError, *FAILURES):  # as on a value of an unusual kind
            while hunt.active and (point := next(candidates, None)) is not None:
                if hunt.refutes(dict(point)):
                    return


def _plain_values(domain: Value) -> list[Value]:
    """The values at which a bound is most often tight."""
    if isinstance(domain, frozenset):
        ranked = sorted(domain, key=lambda x: len(x) if isinstance(x, frozenset) else x)
        return ranked[-1:] + ranked[:1]
    if domain.op == "interval":
        return [*domain.parts[::-1], (domain.parts[0] + domain.parts[1]) * fmpq(1, 2)]
    if domain.op in ("simplex", "functions"):
        indices = domain.parts[0] if isinstance(domain.parts[0], frozenset) else ()
        entry = fmpq(1, max(len(indices), 1)) if domain.op == "simplex" else 1
        return [Table(dict.fromkeys(indices, entry))] if indices else []
    return [1, 2]


def _failing(hunt: Hunt, fixed: Point) -> Point | None:
    """A point with these values, and plain ones elsewhere, at which the clause fails."""

    def value(term: Term, point: Point) -> Value:
        if not hunt.active:
            raise Unknown("the stage has used its work")
        return hunt.evaluator.settled(*hunt.evaluate(term, dict(point)))

    points = [dict[str, Value]()]
    for item in hunt.clause.prefix:
        if not isinstance(item, Binding):
            points = [point for point in points if value(item, point) is True]
            continue
        domains = ((point, value(item.domain, point)) for point in points)
        points = [
            {**point, item.name: x}
            for point, domain in domains
            for x in ([fixed[item.name]] if item.name in fixed else _plain_values(domain))
            if hunt.contains(domain, x, point)
        ][:6]
    return next((p for p in points if value(hunt.clause.conclusion, p) is False), None)


def large_sizes(hunt: Hunt) -> Iterator[Point]:
    """Raise one integer in strides, and bisect back to where the clause starts to fail."""
    bindings = hunt.clause.bindings
    names = [b.name for b in bindings if b.var.sort == INT and not b.domain.free]
    for name in names if all(b.domain.op != "tuples" for b in bindings) else ():
        found = None
        with suppress(Undefined, Unknown):
            for low, high in itertools.pairwise(_SIZES):
                if found := _failing(hunt, {name: high}):
                    while high - low > 1:
                        middle = (low + high) // 2
                        lower = _failing(hunt, {name: middle})
                        found, low, high = (lower, low, middle) if lower else (found, middle, high)
                    break
        if found:
            yield found


def special_points(clause: Clause, points: list[Point]) -> Iterator[Point]:
    """Where a denominator, a difference or its derivative is zero, such as at log(3) or exp(-1)."""
    terms = [term for term in subterms(clause.conclusion) if not term.loose]
    gaps = [
        make("sub", *t.args) for t in terms if t.op in _COMPARISONS and t.args[0].sort.is_number
    ]
    gaps += [t.args[-1] for t in terms if t.op in ("div", "log")]
    for base, binding, gap in itertools.product(points[:1], clause.bindings, gaps):
        x, found = binding.var, list[Term]()
        with suppress(Rejected):
            found += roots(gap, x) if x.sort == REAL else ()
            found += roots(calculus.derivative(gap, x)[0], x) if x.sort == REAL else ()
        values = (value_at(root, base) for root in found)
        yield from ({**base, binding.name: value} for value in values if value is not None)


def _slack(formula: Term, point: Point) -> float:
    """How far a formula is from failing."""
    if formula.op in ("and", "or"):
        return (min if formula.op == "and" else max)(_slack(arg, point) for arg in formula.args)
    if formula.op not in _COMPARISONS or not formula.args[0].sort.is_number:
        return -math.inf if value_at(formula, point) is False else math.inf
    if (gap := approximate(make("sub", *formula.args), point)) is None:
        return math.inf
    return {"lt": -gap, "le": -gap, "eq": -abs(gap), "ne": abs(gap)}.get(formula.op, gap)


def _descended(point: Point, names: list[str], slack: Callable[[Point], float]) -> Point:
    """A compass search, whose steps double while they help and shrink when they do not."""
    steps, least = {name: (abs(fmpq(point[name])) or fmpq(1)) / 4 for name in names}, slack(point)
    for name in names * _MOVES:
        if least < 0:
            break
        moved = {**point, name: point[name] + steps[name]}
        if (value := slack(moved)) < least:
            point, least, steps[name] = moved, value, steps[name] * 2
        else:
            steps[name] /= -2
    return point


def _rounded(value: fmpq, digits: int) -> fmpq:
    near = Fraction(int(value.p), int(value.q)).limit_denominator(10**digits)
    return fmpq(near.numerator, near.denominator)


def narrow_dips(hunt: Hunt, points: list[Point]) -> Iterator[Point]:
    """Follow the slack downhill, in exact numbers and intervals, from a grid of all scales."""
    clause = hunt.clause
    names = [binding.name for binding in clause.bindings if binding.var.sort == REAL]
    conditions = _guards(clause)

    def slack(point: Point) -> float:
        hunt.meter.spend(_SLACK_WORK)
        met = hunt.active and all(value_at(condition, point) is True for condition in conditions)
        return _slack(clause.conclusion, point) if met else math.inf

    drawn = [p for p in points if all(isinstance(p[n], fmpq) for n in names)]
    starts = sorted(drawn, key=slack)[:2]
    for base, name in itertools.product(starts[:1], names):
        line = [{**base, name: x} for x in sorted([*_GRID, *(-x for x in _GRID)])]
        slacks = [math.inf, *map(slack, line), math.inf]
        starts += [p for i, p in enumerate(line) if slacks[i] > slacks[i + 1] <= slacks[i + 2]]
    for start in sorted(starts, key=slack)[: _DESCENTS * len(names)]:
        if slack(end := _descended(start, names, slack)) < 0:
            short = ({**end, **{n: _rounded(end[n], d) for n in names}} for d in range(30))
            yield next((point for point in short if slack(point) < 0), end)
