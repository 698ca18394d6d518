"""Contradictions among polynomial facts: by a sum of their products, or of squares times those."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

from proofs.certifying.facts import Fact, Product, Ring
from proofs.language.symbolic import EQ, GT
from proofs.language.work import METER
from solvers import linear, squares
from solvers.simplex import Simplex

_RELATIONS: Any = {EQ: "==", GT: ">", GT | EQ: ">="}
_PROGRAM, _SEMIDEFINITE = 1500, 150_000  # the work of each, besides its columns


def _split(poly: Any) -> tuple[dict[Any, Any], Any]:
    terms = dict(poly.terms())
    return terms, terms.pop((0,) * poly.context().nvars(), 0)


def by_sum(ring: Ring, facts: Sequence[Fact]) -> Fact | None:
    """Here and below, each fact is > 0, >= 0 or == 0, and none is constant."""
    simplex = Simplex(METER.spend)
    bounds = [b for f in facts for b in simplex.bounds(*_split(f.poly), _RELATIONS[f.signs], f)]
    found = simplex.conflict(bounds)
    return ring.absurd((c, fact) for fact, c in found) if found else None


def _multisets(facts: Sequence[Fact], degree: int) -> Iterator[tuple[Fact, ...]]:
    yield ()
    for i, fact in enumerate(facts):
        if fact.degree <= degree:
            yield from ((fact, *rest) for rest in _multisets(facts[i:], degree - fact.degree))


def _products(
    ring: Ring, facts: Sequence[Fact], degree: int, roots: Sequence[Fact]
) -> Iterator[tuple[tuple[Fact, ...], int]]:
    used = [x for i, x in enumerate(ring.variables) if any(f.poly.degrees()[i] for f in facts)]
    for chosen in _multisets([fact for fact in facts if fact.signs != EQ], degree):
        room = degree - sum(fact.degree for fact in chosen)
        if chosen:
            yield chosen, GT if all(fact.signs == GT for fact in chosen) else GT | EQ
        for root in [*_multisets(used, room // 2), *((r,) for r in roots if 2 * r.degree <= room)]:
            if root:
                yield (*chosen, *root, *root), GT | EQ
    for fact in facts:
        if fact.signs == EQ and fact.degree <= degree:
            yield from (((fact, *m), EQ) for m in _multisets(used, degree - fact.degree))


def by_products(
    ring: Ring, facts: Sequence[Fact], degree: int, limit: int, roots: Sequence[Fact] = ()
) -> Fact | None:
    """Products up to a degree, if they are at most `limit`. The `roots` are worth squaring."""
    products = list(itertools.islice(_products(ring, facts, degree, roots), limit + 1))
    METER.spend(3 * len(products))
    if len(products) > limit:
        return None
    constraints = []
    for factors, signs in products:
        poly = math.prod((fact.poly for fact in factors), start=ring.one)
        METER.spend(15 + 3 * len(poly))
        constraints.append(linear.Constraint(*_split(poly), _RELATIONS[signs]))
    METER.spend(_PROGRAM)
    found = linear.contradiction(constraints, sweep=True)
    return ring.absurd((c, *products[i][0]) for i, c in found.items()) if found else None


def by_squares(ring: Ring, facts: Sequence[Fact], degree: int, factors: int) -> Fact | None:
    METER.spend(_SEMIDEFINITE)
    constraints = [squares.Constraint(fact.poly, _RELATIONS[fact.signs]) for fact in facts]
    if (found := squares.refutation(constraints, degree, factors)) is None:
        return None
    line: list[Product] = [(1, ring.anything(q), facts[i]) for i, q in found.multiples.items()]
    for weight, root, chosen in found.squares:
        line.append((weight, *[ring.anything(root)] * 2, *(facts[i] for i in chosen)))
    return ring.absurd(line)
