"""The values at which a general fact is worth taking: those at which the model may break it."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from flint import fmpq

from proofs.certifying.linear import as_term
from proofs.certifying.model import Model
from proofs.certifying.shapes import is_opaque, parts, shape, unknowns
from proofs.kernel.algebra import fingerprint
from proofs.kernel.comparisons import SIGNS, polynomial
from proofs.language.domains import spelled_out
from proofs.language.errors import SortError
from proofs.language.sorts import BOOL, INT, Sort
from proofs.language.symbolic import Number, terms_of
from proofs.language.terms import (
    ZERO,
    Term,
    beta,
    instantiate,
    make,
    remembered,
    subterms,
    variable,
)
from proofs.language.work import METER

_KEPT = 12  # of the ways to break one formula
_WORK = 60  # of making one instance
_UNMATCHED = 2  # the cost of a value that no term of the formula suggests


class Way(NamedTuple):
    """Instances that would break a formula. They do so for certain if the cost is 0."""

    cost: int
    instances: tuple[tuple[Term, Term], ...] = ()


def cheapest(ways: Iterable[Way]) -> list[Way]:
    return sorted(ways, key=lambda way: way.cost)


class _Pattern(NamedTuple):
    var: Term
    places: list[tuple[object, int, Term]]  # a shape, a position in it, and what stands there
    comparisons: list[Term]  # left - right


@lru_cache(maxsize=1 << 10)
def _pattern(quantified: Term) -> _Pattern:
    """Where the variable occurs. Inner variables have a `?` in their names, as it has."""
    found = _Pattern(variable("?", quantified.args[1].data), [], [])

    def visit(formula: Term, depth: int) -> None:
        if formula.op in ("all", "any"):
            domain, body = formula.args
            var = variable("?" * (depth + 1), body.data)
            visit(make("and", make("in", var, domain), beta(instantiate(body, var))), depth + 1)
        elif formula.op == "in" and (meaning := spelled_out(formula)) is not None:
            visit(beta(meaning), depth)
        elif formula.op in SIGNS and formula.args[0].sort.is_number:
            found.comparisons.append(make("sub", *formula.args))
        if formula.op in ("all", "any") or found.var.data not in formula.free:
            return
        if is_opaque(formula):
            key, parameters = shape(formula)
            found.places.extend((key, i, each) for i, each in enumerate(parameters))
        for arg in shape(formula).parameters if is_opaque(formula) else formula.args:
            if not arg.loose:
                visit(arg, depth)

    visit(quantified, 0)
    return found


@remembered
def _arguments(term: Term) -> list[Term]:
    functions = [part for part in subterms(term) if part.sort.kind == "function" and not part.loose]
    return [*shape(term).parameters, *functions]


def _solved(var: Term, value: Term) -> tuple[Number, dict[str, Term]] | None:
    """The root of a number that is linear in the variable, with the unknowns of that root."""
    leaves = {fingerprint(leaf): leaf for leaf in unknowns(value) if leaf != var}
    if any(name.startswith("?") for leaf in leaves.values() for name, _ in leaf.free):
        return None
    whole, own = polynomial(value), fingerprint(var)
    with_var = {m: c for m, c in terms_of(whole).items() if own in m}
    if list(with_var) != [(own,)]:
        return None
    return polynomial(var) - whole * (1 / fmpq(*with_var.values())), leaves


class Instances:
    def __init__(self, model: Model, ages: Mapping[Term, int]) -> None:
        """The age of a term counts the instances that led to it."""
        self.model, self.ages = model, ages
        self._ways: dict[tuple[Term, bool, int], list[Way]] = {}
        self._offers: dict[tuple[Term, bool], list[tuple[int, Term]]] = {}

    @cached_property
    def _pool(self) -> dict[Sort, list[Term]]:
        pool = defaultdict(list)
        for term in self.model.terms:
            if term.op == "var" or not (term.sort.is_number or term.sort == BOOL):
                pool[term.sort].append(term)
            for each in _arguments(term) if is_opaque(term) else ():
                pool[each.sort].append(each)
        return pool

    def age(self, term: Term) -> int:
        return max((self.ages.get(part, 0) for part in parts(term)), default=0)

    def _matches(self, pattern: _Pattern) -> Iterator[Term]:
        for key, position, place in pattern.places:
            for term in self.model.by_shape.get(key, ()) if pattern.var.data in place.free else ():
                wanted = shape(term).parameters[position]
                if place == pattern.var:
                    yield wanted
                elif place.sort.is_number and pattern.var.sort.is_number:
                    root = _solved(pattern.var, make("sub", place, wanted))
                    yield from [as_term(*root)] if root else ()

    def _guesses(self, pattern: _Pattern) -> Iterator[Term]:
        sort = pattern.var.sort
        yield from (term for own, terms in self._pool.items() if own.fits(sort) for term in terms)
        if sort.kind == "set" and not sort.holds_functions:
            yield make("set", data=sort.parts[0])
        if not sort.is_number:
            yield from [variable("w#any", sort)] * (sort not in self._pool)
            return
        # Between them, these meet each cell that linear comparisons cut the line into.
        roots = [root for each in pattern.comparisons if (root := _solved(pattern.var, each))]
        for value, leaves in roots:
            for near in (value, value + 1, value - 1):
                term = as_term(near, leaves)
                yield make("floor", term) if sort == INT != term.sort else term
        for (a, first), (b, second) in itertools.combinations(roots if sort != INT else (), 2):
            yield as_term((a + b) * fmpq(1, 2), first | second)
        yield ZERO

    def _candidates(self, quantified: Term, guessing: bool) -> list[tuple[int, Term]]:
        """Values that differ in the model, each with its cost."""
        if (quantified, guessing) not in self._offers:
            pattern, best = _pattern(quantified), dict[object, tuple[int, Term]]()
            offers = [(0, term) for term in self._matches(pattern)]
            if guessing or not offers:
                offers += [(_UNMATCHED * bool(offers), term) for term in self._guesses(pattern)]
            METER.spend(3 * len(offers))
            for cost, term in dict.fromkeys(offers):
                if term.sort.fits(pattern.var.sort):
                    key = self.model.key(term)
                    key, cost = term if key is None else key, cost + self.age(term)
                    if key not in best or cost < best[key][0]:
                        best[key] = cost, term
            self._offers[quantified, guessing] = sorted(best.values(), key=lambda pair: pair[0])
        return self._offers[quantified, guessing]

    def of(self, quantified: Term, allowed: int) -> list[Way]:
        """The ways to break an `all` that is said to be true, or an `any` said to be false."""
        truth, found = quantified.op == "all", list[Way]()
        for cost, value in self._candidates(quantified, allowed >= _UNMATCHED):
            if parts := _at(quantified, value):
                METER.spend(_WORK)
                claims = (parts[0], False), (parts[1], truth)
                for doubt, instances in self._jointly(claims, max(allowed - cost, 0)):
                    found.append(Way(doubt and doubt + cost, ((quantified, value), *instances)))
        return cheapest(found)[:_KEPT]

    def _jointly(self, claims: Iterable[tuple[Term, bool]], allowed: int) -> list[Way]:
        """The ways in which each of these formulas fails to have its truth value."""
        found = [Way(0)]
        for formula, truth in claims:
            key = formula, truth, allowed - found[0].cost
            if key not in self._ways:
                self._ways[key] = self._broken(*key)
            pairs = itertools.product(found, self._ways[key])
            joined = (Way(a.cost + b.cost, a.instances + b.instances) for a, b in pairs)
            if not (found := cheapest(way for way in joined if way.cost <= allowed)[:_KEPT]):
                break
        return found

    def _broken(self, formula: Term, truth: bool, allowed: int) -> list[Way]:
        op, args, value = formula.op, formula.args, self.model.value(formula)
        if value is not None:
            return [] if value == truth else [Way(0)]
        if op == "not":
            return self._broken(args[0], not truth, allowed)
        if op == ("all" if truth else "any"):
            return self.of(formula, allowed)
        if op not in ("and", "or", "implies"):
            return [Way(1)]
        claims = [(arg, truth != (op == "implies" and i == 0)) for i, arg in enumerate(args)]
        if (op == "and") != truth:
            return self._jointly(claims, allowed)
        return cheapest(way for claim in claims for way in self._jointly([claim], allowed))[:_KEPT]


@lru_cache(maxsize=1 << 12)
def _at(quantified: Term, value: Term) -> tuple[Term, Term] | None:
    """That the value is in the domain, and the body at the value."""
    try:
        return make("in", value, quantified.args[0]), beta(instantiate(quantified.args[1], value))
    except SortError:
        return None
