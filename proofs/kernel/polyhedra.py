"""The sign of a bilinear form on a product of two polyhedra, from their generators.

A point x stands for the vector (1, x), so that a polyhedron lies in a cone and each form is
homogeneous. A form that is <= 0 at each pair of generators of two cones is <= 0 on their product.
No short certificate is known that a list of generators is complete, so they are computed here, in
integers, by the double description method. This shares no code with the solvers that it checks.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import mul, or_
from typing import NamedTuple

from flint import fmpq_mat, fmpz_mat

from proofs.language.symbolic import EQ, GT, LT, NE, Compare, Junction, Monomial, Truth

MAX_RAYS = 200_000
Vector = tuple[int, ...]
Groups = tuple[tuple[Compare, ...], ...]  # the cone of the first few groups is remembered


class Cone(NamedTuple):
    """All sums of multiples of the lines, and of multiples >= 0 of the rays. No ray is spare."""

    lines: Sequence[Vector]
    rays: Sequence[Vector]
    tight: Sequence[int]  # for each ray, as bits, the cuts on whose boundary it lies
    cuts: int


def refute_bilinear(fact: Truth, left: Groups, right: Groups) -> None:
    """Raises ValueError unless a strict comparison, or each of an `or`, fails on the product."""
    (rows, first), (columns, second) = _generators(left), _generators(right)
    places = {tuple(sorted(m + n)): (i, j) for m, i in rows.items() for n, j in columns.items()}
    for part in fact.parts if isinstance(fact, Junction) and not fact.is_and else [fact]:
        if not (isinstance(part, Compare) and part.signs in (LT, GT)):
            raise ValueError("expected strict comparisons")
        form = fmpq_mat(len(rows), len(columns))
        for monomial, c in part.poly.terms.items():
            if monomial not in places:
                raise ValueError("the comparison is not bilinear in the atoms of the two sides")
            form[places[monomial]] = c if part.signs == GT else -c
        products = form.numer_denom()[0] * second.transpose()
        for generator in first.tolist():
            if max((fmpz_mat([generator]) * products).entries(), default=0) > 0:
                raise ValueError("the comparison holds at a pair of generators")


def _generators(groups: Groups) -> tuple[dict[Monomial, int], fmpz_mat]:
    """The position of each coordinate, and a generator a row. Each monomial is a coordinate."""
    monomials = tuple(sorted({(), *(m for group in groups for f in group for m in f.poly.terms)}))
    cone = _cone(monomials, groups)
    vectors = [*cone.rays, *cone.lines, *([-a for a in line] for line in cone.lines)]
    matrix = fmpz_mat(len(vectors), len(monomials), [a for vector in vectors for a in vector])
    return {m: i for i, m in enumerate(monomials)}, matrix


@lru_cache(maxsize=128)
def _cone(monomials: tuple[Monomial, ...], groups: Groups) -> Cone:
    """A strict comparison counts as a weak one, which only adds points."""
    if not groups:
        size = len(monomials)
        one, *axes = (tuple(int(i == j) for j in range(size)) for i in range(size))
        return Cone(axes, [one], [0], 1)  # the first cut says that the constant's entry is >= 0
    cone = _cone(monomials, groups[:-1])
    for fact in groups[-1]:
        if fact.signs & NE == NE:
            raise ValueError("a side has a comparison that is not convex")
        exact = fmpq_mat([[fact.poly.terms.get(m, 0) for m in monomials]])
        row = [int(a) for a in exact.numer_denom()[0].entries()]
        for sign in (1, -1) if fact.signs == EQ else (-1 if fact.signs & LT else 1,):
            cone = _cut(cone, tuple(sign * a for a in row))
    return cone


def _dot(row: Vector, vector: Vector) -> int:
    return int(sum(map(mul, row, vector)))


def _on_boundary(row: Vector, inside: Vector, other: Vector) -> Vector:
    """A positive multiple of `other`, plus the multiple of `inside` that makes the row 0."""
    a, b = _dot(row, inside), _dot(row, other)
    vector = [a * y - b * x for x, y in zip(inside, other, strict=True)]
    divisor = math.gcd(*vector)
    return tuple(entry // divisor for entry in vector)


def _cut(cone: Cone, row: Vector) -> Cone:
    """The part of a cone on which the row is >= 0."""
    bit = 1 << cone.cuts
    for line in cone.lines:
        if value := _dot(row, line):  # half of it becomes a ray, and the rest slides along it
            half = line if value > 0 else tuple(-a for a in line)
            lines = [_on_boundary(row, half, other) for other in cone.lines if other != line]
            rays = [*(_on_boundary(row, half, ray) for ray in cone.rays), half]
            return Cone(lines, rays, [*(t | bit for t in cone.tight), bit - 1], cone.cuts + 1)
    values = [_dot(row, ray) for ray in cone.rays]
    rays = [ray for ray, v in zip(cone.rays, values, strict=True) if v >= 0]
    tight = [t if v else t | bit for t, v in zip(cone.tight, values, strict=True) if v >= 0]
    for i, j in _crossing_edges(cone, values, len(row) - len(cone.lines)):
        rays.append(_on_boundary(row, cone.rays[i], cone.rays[j]))
        tight.append(cone.tight[i] & cone.tight[j] | bit)
        if len(rays) > MAX_RAYS:
            raise ValueError(f"a polyhedron has more than {MAX_RAYS} generators")
    return Cone(cone.lines, rays, tight, cone.cuts + 1)


def _crossing_edges(cone: Cone, values: Sequence[int], rank: int) -> Iterable[tuple[int, int]]:
    """Two rays span an edge if no third lies on all the boundaries that they share.

    There are then at least rank - 2 of those, which is quick to test first.
    """
    if max(values, default=0) <= 0:
        return
    below = [j for j, value in enumerate(values) if value < 0]
    touched = reduce(or_, (cone.tight[j] for j in below), 0)
    pool = [(i, u) for i, u in enumerate(cone.tight) if (u & touched).bit_count() >= rank - 2]
    for j in below:
        own = cone.tight[j]
        near = {i: u & own for i, u in pool if (u & own).bit_count() >= rank - 2}
        near.pop(j, None)
        yield from ((i, j) for i in _largest(near) if values[i] > 0)


def _largest(sets: dict[int, int]) -> Iterator[int]:
    """The keys of the sets, given as bits, that no other one contains or equals."""
    seen: dict[int, list[int]] = {}
    for key, bits in sorted(sets.items(), key=lambda item: -item[1].bit_count()):
        if bits in seen:
            seen[bits].append(key)
        elif not any(other & bits == bits for other in seen):
            seen[bits] = [key]
    return (keys[0] for keys in seen.values() if len(keys) == 1)
