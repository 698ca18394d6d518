"""The instances of the axioms that bear on some ground terms in normal form."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from proofs.kernel import algebra
from proofs.language.sorts import INT
from proofs.language.terms import ONE, ZERO, Term, make, number
from proofs.tactics.core.matching import difference, simplified

Instance = tuple[str, tuple[Term, ...]]
_REACH = 3  # how far apart two arguments may be for a recurrence to link them
_FACTORS = 12  # the most of a product that is written out

# What each function is known to satisfy, at any argument.
_BASIC = {
    "len": "len_zero",
    "factorial": "factorial_positive",
    "binomial": "binomial_ends",
    "pow": "power_sign",
    "sqrt": "square_root",
    "log": "exp_log",
    "exp": "exp_tangent",
}


def basic(terms: Sequence[Term], *ops: str) -> Iterator[Instance]:
    """The first thing to know about each term that applies one of these functions."""
    return ((_BASIC[op], term.args) for op in ops for term in terms if term.op == op)


def _less(term: Term, amount: int) -> Term:
    return simplified(make("sub", term, number(amount)))


def _steps_down(top: Term, others: Sequence[Term]) -> list[Term]:
    """`top`, `top - 1`, ..., down to just above the lowest of the others that is near."""
    gaps = [gap for other in others if (gap := difference(top, other)) and 0 < gap <= _REACH]
    return [_less(top, step) for step in range(max(gaps, default=0))]


def on_sizes(terms: Sequence[Term]) -> Iterator[Instance]:
    """How the sizes of sets relate. z3 compares every two of these sets, which is slow."""
    counted = [term.args[0] for term in terms if term.op == "len"]
    pairs = [
        (term.args[0], term.args[1].args[0]) if term.op == "in" else (term.args[0], term.args[1])
        for term in terms
        if term.op == "subset" or (term.op == "in" and term.args[1].op == "subsets")
    ]
    counted += [whole for part, whole in pairs if part in counted and whole.op == "range"]
    splits = [(whole, part) for part, whole in pairs if part in counted and whole in counted]
    for finite in counted:  # the list grows as sets are taken apart
        if finite.op in ("union", "inter", "minus"):
            left, right = finite.args
            splits += [(left, right), (right, left)] + [(finite, left)] * (finite.op == "union")
            counted += [part for part in (left, right) if part not in counted]
        elif finite.op == "range":
            yield "len_range", finite.args
        elif finite.op == "subsets":
            yield "len_subsets", finite.args
        elif finite.op == "set" and len(finite.args) == 1:
            yield "len_single", (finite, finite.args[0])
        elif finite.op == "set" and finite.args:
            counted.append(first := make("set", finite.args[0], data=finite.data))
            counted.append(rest := make("set", *finite.args[1:], data=finite.data))
            splits += [(finite, first), (rest, first)]
    for whole, part in splits:
        yield "len_split", (whole, part)
        counted += [make("inter", whole, part), make("minus", whole, part)]
        if part.op == "set" and len(part.args) == 1:
            yield "len_single", (whole, part.args[0])
    for finite in counted:
        yield "len_zero", (finite,)


def _single_point(total: Term) -> Iterator[Instance]:
    """For a sum in normal form that keeps only the term with `x == a`."""
    domain, summand = total.args

    def without(body: Term) -> Iterator[tuple[Term, Term]]:
        if body.op == "ite":
            condition, inner, _ = body.args
            var = make("bound", data=(0, summand.data))
            if condition.op == "eq" and condition.args[0] == var and not condition.args[1].loose:
                yield condition.args[1], inner
            for point, rest in without(inner):
                yield point, make("ite", condition, rest, ZERO)

    for point, body in without(summand.args[0]):
        if point.sort.fits(summand.data):
            yield "sum_single", (domain, make("lambda", body, data=summand.data), point)


def on_sums(terms: Sequence[Term], thorough: bool) -> Iterator[Instance]:
    sums = [term for term in terms if term.op == "sum"]
    for total in sums:
        domain, summand = total.args
        yield from _single_point(total)
        of_labels = domain.op == "subsets" and domain.args[0].sort.parts == (INT,)
        if of_labels and (thorough or domain.args[0] == make("set", data=INT)):
            yield "subsets_of_empty", (domain.args[0], summand)
        if domain.op != "range":
            continue
        start, stop = domain.args
        alike = [t.args[0].args for t in sums if t.args[1] == summand and t.args[0].op == "range"]
        empty = [start] if difference(stop, start) is not None else []
        stops = _steps_down(stop, [b for _, b in alike] + empty)
        if thorough or (empty and difference(stop, start) in range(-_REACH, _REACH + 1)):
            stops = [*stops, stop, _less(stop, 1), _less(stop, len(stops))]
        for last in stops:
            yield "sum_last", (start, last, summand)
        for other, _ in alike:
            for first in _steps_down(other, [start]):
                yield "sum_first", (_less(first, 1), stop, summand)


def _on_products(terms: Sequence[Term]) -> Iterator[Instance]:
    products = [term.args for term in terms if term.op == "prod" and term.args[0].op == "range"]
    for domain, factor in products:
        start, stop = domain.args
        stops = _steps_down(stop, [other.args[1] for other, same in products if same == factor])
        if (count := difference(stop, start)) is not None and count <= _FACTORS:
            stops = [_less(stop, step) for step in range(max(count, 0) + 1)]
        yield from (("prod_last", (start, last, factor)) for last in stops)


def on_functions(terms: Sequence[Term], thorough: bool) -> Iterator[Instance]:
    yield from _on_products(terms)
    for term in terms:
        if term.op == "len":
            yield "len_zero", term.args
            yield from [("len_range", term.args[0].args)] * (term.args[0].op == "range")
    factorials = [term.args[0] for term in terms if term.op == "factorial"]
    for n in factorials:
        yield "factorial_positive", (n,)
        for step in _steps_down(n, [*factorials, ONE]):
            yield "factorial_step", (step,)
    binomials = [term.args for term in terms if term.op == "binomial"]
    for n, k in binomials:
        yield "binomial_ends", (n, k)
        for step in _steps_down(k, [j for m, j in binomials if m == n] + [ZERO]):
            yield "binomial_step", (n, step)
        if any(difference(n, m) == 1 for m, _ in binomials):
            yield "pascal", (n, k)
    powers = [t.args for t in terms if t.op == "pow" and not algebra.is_arithmetic(t)]
    for x, y in powers:
        yield "power_sign", (x, y)
        if y.sort == INT:
            steps = _steps_down(y, [m for base, m in powers if base == x])
            for step in steps + [y] * (x.op == "number" or thorough):
                yield "power_step", (x, step)
    exponents = [term.args[0] for term in terms if term.op == "exp"]
    for term in terms:
        yield from basic([term], "sqrt", "log")
    exponents += [term for term in terms if term.op == "log"]
    for x in exponents:
        yield "exp_tangent", (x,)
    for x, y in itertools.combinations(exponents[:8], 2):
        yield "exp_increasing", (x, y)


def on_erf(terms: Sequence[Term]) -> Iterator[Instance]:
    points = [term.args[0] for term in terms if term.op == "erf"]
    for x in points:
        yield "erf_bounded", (x,)
        yield "erf_odd", (x,)
    if points:
        yield "erf_odd", (ZERO,)
        for pair in itertools.permutations([*points, *(make("neg", x) for x in points), ZERO], 2):
            yield "erf_increasing", pair
